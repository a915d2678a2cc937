import { create } from 'zustand';
import { causeOf } from '../../app/model/errors';
import type { OpenQueue, QueueEvents, QueueReviews, QueueSource } from '../../app/model/ipc/queue';
import { call } from '../bridge';
import { showError } from '../shell/notices';
import { firstSelection } from './selection';

interface QueueState {
  /** Changes whenever a queue is opened or closed. */
  id: number;
  /** Null when no queue is open. */
  source: QueueSource | null;
  /** Null until it is listed. */
  queue: OpenQueue | null;
  error: string | null;
  /** A row's id. Once it is set, only the user changes it. */
  selected: number | null;
  hasWaited: boolean;
}

/** A queue that is ready within this time starts on its most pressing row. */
const SELECTION_WAIT_MS = 2000;
const BLANK = { source: null, queue: null, error: null, selected: null, hasWaited: false };

export const useQueue = create<QueueState>(() => ({ ...BLANK, id: 0 }));

/** Changes the queue with this id, if it is still open. */
function changeQueue(id: number, change: Partial<QueueState>): void {
  if (useQueue.getState().id !== id) return;
  const next = { ...useQueue.getState(), ...change };
  useQueue.setState({ ...next, selected: next.selected ?? firstSelection(next.queue?.rows ?? [], next.hasWaited) });
}

function changeRows(id: number, change: (rows: OpenQueue['rows']) => OpenQueue['rows']): void {
  const { queue, id: open } = useQueue.getState();
  if (queue && open === id) changeQueue(id, { queue: { ...queue, rows: change(queue.rows) } });
}

export function hearQueueRows({ queue, rows: done }: QueueEvents['queueRows']): void {
  const byId = new Map(done.map((row) => [row.id, row]));
  changeRows(queue, (rows) => rows.map((row) => byId.get(row.id) ?? row));
}

export function hearReviews(id: number, reviews: QueueReviews): void {
  changeRows(id, (rows) => rows.map((row) => ({ ...row, ...reviews.rows[row.id] })));
}

/** A comparison that was left may have been given a verdict. */
export function refreshVerdicts(): void {
  const { id, queue } = useQueue.getState();
  if (!queue) return;
  call('queueReviews', { queue: id }).then(
    (reviews) => hearReviews(id, reviews),
    (error: unknown) => useQueue.getState().id === id && showError(error),
  );
}

export function startQueue(source: QueueSource, selected: number | null = null): void {
  const id = useQueue.getState().id + 1;
  useQueue.setState({ ...BLANK, id, source });
  call('openQueue', { queue: id, source }).then(
    (queue) => {
      const kept = selected !== null && queue.rows[selected] ? selected : null;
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
