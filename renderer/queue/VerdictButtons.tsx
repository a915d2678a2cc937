import { Check, X } from 'lucide-react';
import { COMMANDS } from '../../app/model/commands';
import { formatCount } from '../../app/model/wording';
import { runCommand, useIsEnabled } from '../commands/registry';
import { focusQueueList } from './steps';

const BUTTONS = [
  { command: 'approveUpgrade', label: 'Approve', Icon: Check },
  { command: 'rejectUpgrade', label: 'Reject', Icon: X },
] as const;

/** `count` is for a verdict on several rows. */
export function VerdictButtons({ count }: { count?: number }) {
  const isEnabled = useIsEnabled('approveUpgrade');
  return BUTTONS.map(({ command, label, Icon }) => (
    <button
      key={command}
      className="button"
      title={COMMANDS[command].label}
      disabled={!isEnabled}
      onClick={({ currentTarget, detail }) => {
        // The next row is selected by now, so neither a second click nor Enter may repeat the verdict.
        currentTarget.blur();
        focusQueueList();
        if (detail <= 1) runCommand(command);
      }}
    >
      <Icon aria-hidden />
      {count ? `${label} ${formatCount(count)}` : label}
      <kbd aria-hidden>{COMMANDS[command].keys[0]}</kbd>
    </button>
  ));
}
