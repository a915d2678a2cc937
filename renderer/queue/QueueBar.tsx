import './queue.css';
import { ChevronDown, ChevronUp, ListChecks } from 'lucide-react';
import { formatCount, visible } from '../../app/model/wording';
import { CommandButton } from '../controls/CommandButton';
import { VerdictButtons } from './VerdictButtons';
import { rowsOfLine } from './listing';
import { openRow, usePosition, useSteps } from './steps';
import { useVerdicts } from './verdicts';
import { useComparison } from '../comparison/store';
import { leaveComparison } from '../shell/screens';

/** Under any comparison while a queue is open. It repeats the row's worst finding, which may come from the lockfiles alone. */
export function QueueBar() {
  const { lines, rows, at } = usePosition();
  const row = lines[at] && rowsOfLine(lines[at])[0];
  const warning = row?.findings.find(({ level }) => level === 'high');
  const showsRow = useComparison(({ queueRow }) => queueRow === row?.id);
  useSteps();
  useVerdicts(row && showsRow ? [row] : [], false);
  if (!row) return null;
  return (
    <nav className="bar queue-bar" aria-label="Queue">
      <button className="button quiet" title="Back to the queue" onClick={leaveComparison}>
        <ListChecks aria-hidden />
        Upgrade {formatCount(rows.indexOf(row) + 1)} of {formatCount(rows.length)}
      </button>
      <CommandButton command="previousUpgrade" icon={ChevronUp} />
      <CommandButton command="nextUpgrade" icon={ChevronDown} />
      <span className="spacer truncate problem">{showsRow && warning && visible(warning.message)}</span>
      {showsRow ? (
        <VerdictButtons />
      ) : (
        row.totals && (
          <button className="button" onClick={() => openRow(row)}>
            Return to {visible(row.name)}
          </button>
        )
      )}
    </nav>
  );
}
