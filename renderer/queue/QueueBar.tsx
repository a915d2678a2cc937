import './queue.css';
import { ChevronDown, ChevronUp, ListChecks } from 'lucide-react';
import { formatCount, visible } from '../../app/model/wording';
import { closeComparison } from '../comparison/store';
import { CommandButton } from '../controls/CommandButton';
import { VerdictButtons } from './VerdictButtons';
import { usePosition, useSteps } from './steps';

/** Under the comparison of a row. It repeats the row's worst finding, which may come from the lockfiles alone. */
export function QueueBar() {
  const { rows, at } = usePosition();
  const row = rows[at];
  const warning = row?.findings.find(({ level }) => level === 'high');
  useSteps(row, false);
  return (
    <nav className="bar queue-bar" aria-label="Queue">
      <button className="button quiet" title="Back to the queue" onClick={closeComparison}>
        <ListChecks aria-hidden />
        Upgrade {formatCount(at + 1)} of {formatCount(rows.length)}
      </button>
      <CommandButton command="previousUpgrade" icon={ChevronUp} />
      <CommandButton command="nextUpgrade" icon={ChevronDown} />
      <span className="spacer truncate problem">{warning && visible(warning.message)}</span>
      <VerdictButtons />
    </nav>
  );
}
