// Moving through the queue, alike in the list and in a row's comparison.
import { useMemo } from 'react';
import { NO_SOURCE } from '../../app/model/published-source';
import type { Side } from '../../app/model/report';
import type { Source } from '../../app/model/source';
import type { QueueRow } from '../../app/model/upgrades';
import { useCommand } from '../commands/registry';
import { useComparison } from '../comparison/store';
import { openPackage } from '../home/open-package';
import { leaveComparison, compare } from '../shell/screens';
import { type LineId, type QueueListing, queueListing } from './listing';
import { selectLine, settleRows, useQueue } from './store';

export interface QueuePosition extends QueueListing {
  /** The selected line; -1 until there is one. */
  at: number;
}

const positionIn = (listing: QueueListing, selected: LineId | null): QueuePosition => ({
  ...listing,
  at: listing.lines.findIndex(({ id }) => id === selected),
});

export function usePosition(): QueuePosition {
  const rows = useQueue(({ queue }) => queue?.rows);
  const selected = useQueue((state) => state.selected);
  const filter = useQueue((state) => state.filter);
  const opened = useQueue((state) => state.opened);
  const layout = useQueue((state) => state.layout);
  const exposed = useQueue((state) => state.exposed);
  return useMemo(
    () => positionIn(queueListing(rows ?? [], { layout, filter, opened, selected, exposed }), selected),
    [rows, layout, filter, opened, selected, exposed],
  );
}

/** Read from the store, since keys can come faster than the page is drawn. */
export function queuePosition(): QueuePosition {
  const state = useQueue.getState();
  return positionIn(queueListing(state.queue?.rows ?? [], state), state.selected);
}

/** The rows that a verdict is meant for: the marked ones, or else those of the selected line. A lane takes none. */
export function chosenRows({ lines, rows, at }: QueuePosition, marked: ReadonlySet<number>): QueueRow[] {
  if (marked.size > 0) return rows.filter(({ id }) => marked.has(id));
  return lines[at]?.kind === 'lane' ? [] : (lines[at]?.rows ?? []);
}

export function openRow(row: QueueRow): void {
  if (!row.totals) return;
  const { entry } = useQueue.getState().queue!;
  const source = (side: Side): Source =>
    row[side] === null
      ? NO_SOURCE
      : { kind: 'stored', entry: `${entry}/${row.id}`, side, label: `${row.name} ${row[side]}` };
  if (row.sources) compare(row.sources, { queueRow: row.id });
  else if (entry) compare({ old: source('old'), new: source('new') }, { queueRow: row.id });
  else openPackage(row, row.id);
  selectLine(row.id);
}

export const itemNear = <Item>(items: Item[], at: number) => items[Math.max(0, Math.min(items.length - 1, at))];

/** From a comparison, this opens the next one; a row that has none, and the end of the queue, are shown in the list. */
export function step(by: number): void {
  if (useQueue.getState().heldBack > 0) settleRows();
  const { lines, rows, at } = queuePosition();
  if (lines.length === 0) return;
  if (!useComparison.getState().sources) return selectLine(itemNear(lines, at + by)!.id);
  const present = lines[at]?.rows[0];
  const row = itemNear(rows, rows.indexOf(present!) + by)!;
  if (row.totals && row !== present) openRow(row);
  else leaveComparison();
  selectLine(row.id);
}

export function useSteps(): void {
  const hasRows = useQueue(({ queue }) => Boolean(queue?.rows.length));
  useCommand('nextUpgrade', () => step(1), hasRows);
  useCommand('previousUpgrade', () => step(-1), hasRows);
}

export const QUEUE_LIST_ID = 'queue-list';

/** The list takes the keys, so a button hands the focus back to it. */
export const focusQueueList = () => document.getElementById(QUEUE_LIST_ID)?.focus();
