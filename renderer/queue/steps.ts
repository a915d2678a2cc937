// Moving through the queue and giving verdicts, alike in the list and in a row's comparison.
import { useMemo } from 'react';
import { NO_SOURCE } from '../../app/model/published-source';
import type { Side } from '../../app/model/report';
import type { Verdict } from '../../app/model/review';
import type { Source } from '../../app/model/source';
import { inReviewOrder } from '../../app/model/queue-order';
import { type QueueRow, isWaiting } from '../../app/model/upgrades';
import { call } from '../bridge';
import { useCommand } from '../commands/registry';
import { useComparison } from '../comparison/store';
import { openPackage } from '../home/open-package';
import { hearReviews, useQueue } from './store';
import { leaveComparison, compare } from '../shell/screens';

export interface QueuePosition {
  /** In the order of review. */
  rows: QueueRow[];
  /** -1 until a row is selected. */
  at: number;
}

const positionIn = (rows: QueueRow[], selected: number | null): QueuePosition => ({
  rows,
  at: rows.findIndex(({ id }) => id === selected),
});

export function usePosition(): QueuePosition {
  const rows = useQueue(({ queue }) => queue?.rows);
  const selected = useQueue((state) => state.selected);
  return positionIn(
    useMemo(() => inReviewOrder(rows ?? []), [rows]),
    selected,
  );
}

/** Read from the store, since keys can come faster than the page is drawn. */
function position(): QueuePosition {
  const { queue, selected } = useQueue.getState();
  return positionIn(inReviewOrder(queue?.rows ?? []), selected);
}

export function openRow(row: QueueRow): void {
  if (!row.totals) return;
  const { entry } = useQueue.getState().queue!;
  const source = (side: Side): Source =>
    row[side] === null
      ? NO_SOURCE
      : { kind: 'stored', entry: `${entry}/${row.id}`, side, label: `${row.name} ${row[side]}` };
  if (entry) compare({ old: source('old'), new: source('new') }, { queueRow: row.id });
  else openPackage(row, row.id);
  useQueue.setState({ selected: row.id });
}

/** From a comparison, this opens the next one; a row that has none, and the end of the queue, are shown in the list. */
export function step(by: number): void {
  const { rows, at } = position();
  const row = rows[Math.max(0, Math.min(rows.length - 1, at + by))];
  if (!row) return;
  if (useComparison.getState().sources) {
    if (row.totals && row !== rows[at]) openRow(row);
    else leaveComparison();
  }
  useQueue.setState({ selected: row.id });
}

async function judge(decision: Verdict['decision'] | null): Promise<void> {
  const { rows, at } = position();
  const [row, queue] = [rows[at], useQueue.getState().id];
  if (!row || isWaiting(row)) return;
  const stored = call('judgeUpgrades', { queue, rows: [row.id], decision });
  if (decision) step(1);
  hearReviews(queue, await stored);
}

/** `row` is the one on screen, if any: no other can be given a verdict. */
export function useSteps(row: QueueRow | undefined, isInList: boolean): void {
  const hasRows = useQueue(({ queue }) => Boolean(queue?.rows.length));
  const canJudge = row !== undefined && !isWaiting(row);
  useCommand('nextUpgrade', () => step(1), hasRows);
  useCommand('previousUpgrade', () => step(-1), hasRows);
  useCommand('approveUpgrade', () => judge('approved'), canJudge);
  useCommand('rejectUpgrade', () => judge('rejected'), canJudge);
  // A comparison has its own dialog for this.
  useCommand('clearUpgrade', () => judge(null), canJudge && isInList);
}

export const QUEUE_LIST_ID = 'queue-list';

/** The list takes the keys, so a button hands the focus back to it. */
export const focusQueueList = () => document.getElementById(QUEUE_LIST_ID)?.focus();
