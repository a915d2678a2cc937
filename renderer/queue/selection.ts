import { inGroups } from '../../app/model/queue-order';
import { type QueueRow, decisionOf, isWaiting, needsOwnDecision } from '../../app/model/upgrades';

/**
 * The row that a queue selects by itself, once: the most pressing one that is ready and has no verdict.
 * While rows are still to come it waits for them, until `hasWaited`. A removal is ready at once, and no place to start.
 */
export function firstSelection(rows: readonly QueueRow[], hasWaited: boolean): number | null {
  const isLoading = rows.some(isWaiting);
  if (isLoading && !hasWaited) return null;
  const ready = inGroups(rows).flatMap((group) => group.rows.filter((row) => !isWaiting(row)));
  const open = ready.filter((row) => !decisionOf(row));
  return (open.find((row) => row.new !== null) ?? (isLoading ? undefined : (open[0] ?? ready[0])))?.id ?? null;
}

/** Several rows by what one verdict on them all would do. It overrules nobody, and covers only what has been compared. */
export function sortedForVerdict(rows: readonly QueueRow[]) {
  const undecided = rows.filter((row) => !decisionOf(row));
  const ready = undecided.filter((row) => !isWaiting(row));
  return {
    covered: ready.filter((row) => !needsOwnDecision(row)),
    apart: ready.filter(needsOwnDecision),
    waiting: undecided.filter(isWaiting),
  };
}
