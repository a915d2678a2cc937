import { inReviewOrder } from '../../app/model/queue-order';
import { type QueueRow, isWaiting } from '../../app/model/upgrades';

/**
 * The row that a queue selects by itself, once: the most pressing one that is ready and has no verdict.
 * While rows are still to come it waits for them, until `hasWaited`.
 */
export function firstSelection(rows: readonly QueueRow[], hasWaited: boolean): number | null {
  const isLoading = rows.some(isWaiting);
  if (isLoading && !hasWaited) return null;
  const ready = inReviewOrder(rows).filter((row) => !isWaiting(row));
  return (ready.find(({ verdict }) => !verdict) ?? (isLoading ? undefined : ready[0]))?.id ?? null;
}
