import { create } from 'zustand';
import { causeOf } from '../../app/model/errors';
import type { OpenQueue, QueueEvents, QueueReviews, QueueSource } from '../../app/model/ipc/queue';
import { call } from '../bridge';
import { showError } from '../shell/notices';
import { NO_FILTER, type QueueFilter, passes } from './filter';
import { type LineId, type ListView, queueListing } from './listing';
import { firstSelection } from './selection';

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
  hasWaited: boolean;
}

/** A queue that is ready within this time starts on its most pressing row. */
const SELECTION_WAIT_MS = 2000;
const UNMARKED = { marked: new Set<number>(), anchor: null };
const BLANK = {
  ...UNMARKED,
  source: null,
  queue: null,
  error: null,
  selected: null,
  hasWaited: false,
  filter: NO_FILTER,
  opened: {},
  notes: {},
  canUndo: false,
  staleness: null,
};

export const useQueue = create<QueueState>(() => ({ ...BLANK, id: 0 }));

/** Changes the queue with this id, if it is still open. */
export function changeQueue(id: number, change: Partial<QueueState>): void {
  if (useQueue.getState().id !== id) return;
  const next = { ...useQueue.getState(), ...change };
  const listed = () => next.queue?.rows.filter((row) => passes(row, next.filter)) ?? [];
  useQueue.setState({ ...next, selected: next.selected ?? firstSelection(listed(), next.hasWaited) });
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
  const { queue, selected, opened, filter: before } = useQueue.getState();
  const filter = { ...before, ...change };
  const { lines, rows } = queueListing(queue?.rows ?? [], { filter, opened, selected: null });
  const stays = [...lines, ...rows].some(({ id }) => id === selected);
  useQueue.setState({ filter });
  selectLine(stays ? selected : (lines[0]?.id ?? null));
}

export function hearQueueRows({ queue: id, rows }: QueueEvents['queueRows']): void {
  const { queue } = useQueue.getState();
  const done = new Map(rows.map((row) => [row.id, row]));
  if (queue) changeQueue(id, { queue: { ...queue, rows: queue.rows.map((row) => done.get(row.id) ?? row) } });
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

export function startQueue(source: QueueSource, selected: LineId | null = null): void {
  const id = useQueue.getState().id + 1;
  useQueue.setState({ ...BLANK, id, source });
  call('openQueue', { queue: id, source }).then(
    (queue) => {
      const kept = typeof selected === 'number' && queue.rows[selected] ? selected : null;
      changeQueue(id, { queue, selected: kept });
      setTimeout(changeQueue, SELECTION_WAIT_MS, id, { hasWaited: true });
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
