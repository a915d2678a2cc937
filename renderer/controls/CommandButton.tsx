import type { LucideIcon } from 'lucide-react';
import { COMMANDS, type CommandId, keysOf } from '../../app/model/commands';
import { keyLabel } from '../../app/model/keys';
import { isMac } from '../bridge';
import { runCommand, useIsEnabled } from '../commands/registry';

interface Props {
  command: CommandId;
  icon: LucideIcon;
  /** For a command that toggles something. */
  pressed?: boolean;
}

/** An icon that runs a command, and names it and its shortcut when pointed at. */
export function CommandButton({ command, icon: Icon, pressed }: Props) {
  const { label } = COMMANDS[command];
  const keys = keysOf(COMMANDS[command], isMac());
  return (
    <button
      className="button quiet icon"
      aria-label={label}
      aria-pressed={pressed}
      title={keys[0] ? `${label} (${keyLabel(keys[0], isMac())})` : label}
      disabled={!useIsEnabled(command)}
      onClick={() => runCommand(command)}
    >
      <Icon aria-hidden />
    </button>
  );
}
