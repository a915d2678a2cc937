import { create } from 'zustand';
import { causeOf } from '../../app/model/errors';
import type { OpenQueue, QueueEvents, QueueReviews, QueueSource } from '../../app/model/ipc/queue';
import { isBeingChecked } from '../../app/model/lanes';
import type { QueueRow } from '../../app/model/upgrades';
import { call } from '../bridge';
import { showError } from '../shell/notices';
import { NO_FILTER, type QueueFilter } from './filter';
import {
  type Layout,
  type LineId,
  type ListView,
  extendedLayout,
  firstLine,
  layoutOf,
  lineOfRow,
  queueListing,
} from './listing';

interface QueueState extends ListView {
  /** Changes whenever a queue is opened or closed. */
  id: number;
  /** Null when no queue is open. */
  source: QueueSource | null;
  /** Null until it is listed. */
  queue: OpenQueue | null;
  error: string | null;
  /** Once it is set, only the user changes it. */
  selected: LineId | null;
  /** The rows that are chosen together, and the line from which a range of them starts. */
  marked: ReadonlySet<number>;
  anchor: LineId | null;
  /** By line: what is typed for its next verdict. */
  notes: Record<LineId, string>;
  canUndo: boolean;
  /** Why the rows may no longer be the project's. */
  staleness: string | null;
  /** The line under the pointer. */
  pointed: LineId | null;
  /** How many rows wait for another place, which would move the selection or what is under the pointer. */
  heldBack: number;
  /** The row that was selected before the queue was listed again. */
  returnsTo: number | null;
}

const UNMARKED = { marked: new Set<number>(), anchor: null };
const BLANK = {
  ...UNMARKED,
  source: null,
  queue: null,
  error: null,
  selected: null,
  pointed: null,
  heldBack: 0,
  returnsTo: null,
  layout: new Map(),
  filter: NO_FILTER,
  exposed: 0,
  opened: {},
  notes: {},
  canUndo: false,
  staleness: null,
};

export const useQueue = create<QueueState>(() => ({ ...BLANK, id: 0 }));

/** The best layout in which these lines keep their places. */
function layoutAround(
  pinned: (LineId | null)[],
  before: QueueState,
  next: QueueState,
): Pick<QueueState, 'layout' | 'heldBack'> {
  const rows = next.queue?.rows ?? [];
  const best = layoutOf(rows);
  const placesIn = (state: QueueState, layout: Layout) => {
    const { lines } = queueListing(state.queue?.rows ?? [], { ...state, layout });
    return pinned.map((id) => lines.findIndex((line) => line.id === id)).join();
  };
  if (before.layout.size === 0 || pinned.every((id) => id === null)) return { layout: best, heldBack: 0 };
  const places = placesIn(next, before.layout);
  const layout = [best, extendedLayout(before.layout, rows)].find((each) => placesIn(next, each) === places);
  if (layout) return { layout, heldBack: 0 };
  return { layout: before.layout, heldBack: rows.filter(({ id }) => best.get(id) !== before.layout.get(id)).length };
}

/** Changes the queue with this id, if it is still open. Once all its rows are in, it selects the most urgent. */
export function changeQueue(id: number, change: Partial<QueueState>): void {
  const before = useQueue.getState();
  if (before.id !== id) return;
  const next = { ...before, ...change };
  const rows = next.queue?.rows ?? [];
  next.exposed = next.queue?.survey?.exposed?.length ?? 0;
  Object.assign(next, layoutAround([next.selected, next.pointed], before, next));
  if (next.selected === null && !rows.some(isBeingChecked)) {
    const { lines } = queueListing(rows, next);
    const { returnsTo } = next;
    next.selected =
      returnsTo === null ? (firstLine(lines)?.id ?? null) : (lineOfRow(lines, returnsTo)?.id ?? returnsTo);
  }
  useQueue.setState(next);
}

/** Puts every row in its place, because the user has asked for that or has changed the list. */
export function settleRows(): void {
  useQueue.setState(({ queue }) => ({ layout: layoutOf(queue?.rows ?? []), heldBack: 0 }));
}

export function pointAt(pointed: LineId | null): void {
  const { id, heldBack, pointed: before } = useQueue.getState();
  if (pointed === before) return;
  if (pointed === null && heldBack > 0) changeQueue(id, { pointed });
  else useQueue.setState({ pointed });
}

export function selectLine(selected: LineId | null): void {
  useQueue.setState({ ...UNMARKED, selected });
}

/** Without a text, the line has no note any more. */
export function typeNote(line: LineId, text?: string): void {
  const { [line]: _, ...others } = useQueue.getState().notes;
  useQueue.setState({ notes: text === undefined ? others : { ...others, [line]: text } });
}

/** The selection stays if the filter lets it through, and otherwise moves to the first line. */
export function changeFilter(change: Partial<QueueFilter>): void {
  settleRows();
  const { queue, selected, filter: before, ...view } = useQueue.getState();
  const filter = { ...before, ...change };
  const { lines, rows } = queueListing(queue?.rows ?? [], { ...view, filter, selected: null });
  const stays = [...lines, ...rows].some(({ id }) => id === selected);
  useQueue.setState({ filter });
  selectLine(stays ? selected : (firstLine(lines)?.id ?? null));
}

export function hearQueueRows({ queue: id, rows, survey }: QueueEvents['queueRows']): void {
  const { queue } = useQueue.getState();
  const done = new Map(rows.map((row) => [row.id, row]));
  if (queue)
    changeQueue(id, {
      queue: { ...queue, ...(survey && { survey }), rows: queue.rows.map((row) => done.get(row.id) ?? row) },
    });
}

export function hearReviews(id: number, { rows, team, canUndo }: QueueReviews): void {
  const { queue } = useQueue.getState();
  if (queue)
    changeQueue(id, {
      canUndo,
      queue: { ...queue, team, rows: queue.rows.map((row) => ({ ...row, ...rows[row.id] })) },
    });
}

/** A comparison that was left may have been given a verdict, and a colleague's may have been pulled. */
export function refreshVerdicts(): void {
  const { id, queue } = useQueue.getState();
  if (!queue) return;
  call('queueReviews', { queue: id }).then(
    (reviews) => hearReviews(id, reviews),
    (error: unknown) => useQueue.getState().id === id && showError(error),
  );
}

const isSameUpgrade = (a: QueueRow, b: QueueRow) =>
  a.ecosystem === b.ecosystem && a.name === b.name && a.old === b.old && (!a.offer || a.new === b.new);

/** `selected` may be a row of an earlier listing of the same project, whose ids were others. */
export function startQueue(source: QueueSource, selected: LineId | QueueRow | null = null): void {
  const id = useQueue.getState().id + 1;
  useQueue.setState({ ...BLANK, id, source });
  call('openQueue', { queue: id, source }).then(
    (queue) => {
      const isKept = (row: QueueRow) =>
        typeof selected === 'object'
          ? selected !== null && isSameUpgrade(row, selected)
          : [row.id, `with ${row.id}`].includes(selected);
      changeQueue(id, { queue, returnsTo: queue.rows.find(isKept)?.id ?? null });
    },
    (error: unknown) => changeQueue(id, { error: causeOf(error) }),
  );
}

/** The two lockfiles of the open queue, the other way round from how it shows them. */
export function swappedLockfiles(): QueueSource {
  const { source, queue } = useQueue.getState();
  if (source?.kind !== 'lockfiles') return source!;
  return queue?.swapped ? { ...source, ordered: true } : { ...source, old: source.new, new: source.old, ordered: true };
}

export function endQueue(): void {
  if (!useQueue.getState().source) return;
  useQueue.setState(({ id }) => ({ ...BLANK, id: id + 1 }));
  void call('closeQueue', undefined);
}
