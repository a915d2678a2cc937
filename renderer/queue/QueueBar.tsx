import './queue.css';
import { ChevronDown, ChevronUp, ListChecks } from 'lucide-react';
import { reviewerNames } from '../../app/model/upgrades';
import { formatCount, visible } from '../../app/model/wording';
import { CommandButton } from '../controls/CommandButton';
import { Staleness } from './Staleness';
import { VerdictButtons } from './VerdictButtons';
import { openRow, usePosition, useSteps } from './steps';
import { useQueue } from './store';
import { useVerdicts } from './verdicts';
import { useComparison } from '../comparison/store';
import { leaveComparison } from '../shell/screens';

/** Under any comparison while a queue is open. It repeats the row's worst finding, which may come from the lockfiles alone. */
export function QueueBar() {
  const { lines, rows, at } = usePosition();
  const row = lines[at]?.rows[0];
  const warning = row?.findings.find(({ level }) => level === 'high');
  const showsRow = useComparison(({ queueRow }) => queueRow === row?.id);
  const isProject = useQueue(({ queue }) => Boolean(queue?.project));
  useSteps();
  useVerdicts(row && showsRow ? [row] : [], false);
  if (!row) return null;
  const theirs = showsRow ? row.reviews.find(({ isOwn }) => !isOwn) : undefined;
  return (
    <>
      {isProject && <Staleness />}
      <nav className="bar queue-bar" aria-label="Queue">
        <button className="button quiet" title="Back to the queue" onClick={leaveComparison}>
          <ListChecks aria-hidden />
          Upgrade {formatCount(rows.indexOf(row) + 1)} of {formatCount(rows.length)}
        </button>
        <CommandButton command="previousUpgrade" icon={ChevronUp} />
        <CommandButton command="nextUpgrade" icon={ChevronDown} />
        <span className="spacer truncate problem">{showsRow && warning && visible(warning.message)}</span>
        {theirs && (
          <span className="truncate queue-bar-verdict" title={visible(theirs.note)}>
            <span className={`chip ${theirs.decision}`}>{theirs.decision}</span> by {visible(reviewerNames(theirs))}
            {theirs.note && `: ${visible(theirs.note)}`}
          </span>
        )}
        {showsRow ? (
          <VerdictButtons row={row} />
        ) : (
          row.totals && (
            <button className="button" onClick={() => openRow(row)}>
              Return to {visible(row.name)}
            </button>
          )
        )}
      </nav>
    </>
  );
}
