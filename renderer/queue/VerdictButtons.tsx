import { Check, X } from 'lucide-react';
import { COMMANDS } from '../../app/model/commands';
import { type QueueRow, colleaguesRejections } from '../../app/model/upgrades';
import { formatCount } from '../../app/model/wording';
import { runCommand, useIsEnabled } from '../commands/registry';
import { Overrule } from './Overrule';
import { focusQueueList } from './steps';

const BUTTONS = [
  { command: 'approveUpgrade', label: 'Approve', Icon: Check },
  { command: 'rejectUpgrade', label: 'Reject', Icon: X },
] as const;

/** For one row, or for a `count` of them. */
export function VerdictButtons({ row, count }: { row?: QueueRow; count?: number }) {
  const isEnabled = useIsEnabled('approveUpgrade');
  const isOpposed = row && colleaguesRejections(row).length > 0;
  return BUTTONS.map(({ command, label, Icon }) =>
    isOpposed && command === 'approveUpgrade' ? (
      <Overrule key={row.id} row={row} />
    ) : (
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
    ),
  );
}
