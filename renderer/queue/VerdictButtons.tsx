import { Check, X } from 'lucide-react';
import { COMMANDS } from '../../app/model/commands';
import { runCommand, useIsEnabled } from '../commands/registry';

const BUTTONS = [
  { command: 'approveUpgrade', label: 'Approve', Icon: Check },
  { command: 'rejectUpgrade', label: 'Reject', Icon: X },
] as const;

export function VerdictButtons() {
  const isEnabled = useIsEnabled('approveUpgrade');
  return BUTTONS.map(({ command, label, Icon }) => (
    <button
      key={command}
      className="button"
      title={COMMANDS[command].label}
      disabled={!isEnabled}
      onClick={() => runCommand(command)}
    >
      <Icon aria-hidden />
      {label}
      <kbd aria-hidden>{COMMANDS[command].keys[0]}</kbd>
    </button>
  ));
}
