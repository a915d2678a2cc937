// Moving through the queue and giving verdicts, alike in the list and in a row's comparison.
import { useMemo } from 'react';
import { NO_SOURCE } from '../../app/model/published-source';
import type { Side } from '../../app/model/report';
import type { Verdict } from '../../app/model/review';
import type { Source } from '../../app/model/source';
import { type QueueRow, inReviewOrder, isWaiting } from '../../app/model/upgrades';
import { call } from '../bridge';
import { useCommand } from '../commands/registry';
import { closeComparison, compare, useComparison } from '../comparison/store';
import { openPackage } from '../home/open-package';
import { changeRows, useQueue } from './store';

export interface Position {
  /** In the order of review. */
  rows: QueueRow[];
  at: number;
}

const positionIn = (rows: QueueRow[], selected: number | null): Position => ({
  rows,
  at: Math.max(
    0,
    rows.findIndex(({ id }) => id === selected),
  ),
});

export function usePosition(): Position {
  const rows = useQueue(({ queue }) => queue?.rows);
  const selected = useQueue((state) => state.selected);
  return positionIn(
    useMemo(() => inReviewOrder(rows ?? []), [rows]),
    selected,
  );
}

/** Read from the store, since keys can come faster than the page is drawn. */
function position(): Position {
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
  if (entry) compare({ old: source('old'), new: source('new') });
  else openPackage(row);
  useQueue.setState({ selected: row.id, comparison: useComparison.getState().id });
}

/** From a comparison, this opens the next one; a row that has none, and the end of the queue, are shown in the list. */
export function step(by: number): void {
  const { rows, at } = position();
  const row = rows[Math.max(0, Math.min(rows.length - 1, at + by))];
  if (!row) return;
  useQueue.setState({ selected: row.id });
  if (!useComparison.getState().sources) return;
  if (row.totals && row !== rows[at]) openRow(row);
  else closeComparison();
}

async function judge(decision: Verdict['decision'] | null): Promise<void> {
  const { rows, at } = position();
  const [row, queue] = [rows[at], useQueue.getState().id];
  if (!row || isWaiting(row)) return;
  const stored = call('judgeUpgrade', { queue, row: row.id, decision });
  if (decision) step(1);
  const verdict = await stored;
  changeRows(queue, (all) => all.with(row.id, { ...all[row.id]!, verdict }));
}

export function useSteps(row: QueueRow | undefined, isInList: boolean): void {
  const canJudge = row !== undefined && !isWaiting(row);
  useCommand('nextUpgrade', () => step(1), row !== undefined);
  useCommand('previousUpgrade', () => step(-1), row !== undefined);
  useCommand('approveUpgrade', () => judge('approved'), canJudge);
  useCommand('rejectUpgrade', () => judge('rejected'), canJudge);
  // A comparison has its own sheet for this.
  useCommand('clearUpgrade', () => judge(null), canJudge && isInList);
}
