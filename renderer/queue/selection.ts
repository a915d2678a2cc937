import { type QueueRow, decisionOf, isWaiting, needsOwnDecision } from '../../app/model/upgrades';

/** Several rows by what one verdict on them all would do. It overrules nobody, and covers only what has been compared. */
export function sortedForVerdict(rows: readonly QueueRow[], shareCause = false) {
  const undecided = rows.filter((row) => !decisionOf(row));
  const ready = undecided.filter((row) => !isWaiting(row));
  // The pane of rows that share a cause shows all that stands against each of them.
  const isApart = (row: QueueRow) => !shareCause && needsOwnDecision(row);
  return {
    covered: ready.filter((row) => !isApart(row)),
    apart: ready.filter(isApart),
    waiting: undecided.filter(isWaiting),
  };
}
