import { create } from 'zustand';
import { causeOf } from '../../app/model/errors';
import type { OpenQueue, QueueSource } from '../../app/model/ipc/queue';
import { call, on } from '../bridge';
import { closeComparison, onComparisonChange, useComparison } from '../comparison/store';
import { showError } from '../shell/notices';

interface QueueState {
  /** Changes whenever a queue is opened or closed. */
  id: number;
  /** Null when no queue is open. */
  source: QueueSource | null;
  /** Null until it is listed. */
  queue: OpenQueue | null;
  error: string | null;
  /** A row's id. While it is null, the first row is selected, whichever that becomes. */
  selected: number | null;
  /** The id of the comparison that shows the selected row. */
  comparison: number | null;
}

const BLANK = { source: null, queue: null, error: null, selected: null, comparison: null };

export const useQueue = create<QueueState>(() => ({ ...BLANK, id: 0 }));

/** Changes the rows of the queue with this id, if it is still open. */
export function changeRows(id: number, change: (rows: OpenQueue['rows']) => OpenQueue['rows']): void {
  useQueue.setState(({ queue, id: open }) =>
    queue && open === id ? { queue: { ...queue, rows: change(queue.rows) } } : {},
  );
}

on('queueRows', ({ queue, rows: done }) => {
  const byId = new Map(done.map((row) => [row.id, row]));
  changeRows(queue, (rows) => rows.map((row) => byId.get(row.id) ?? row));
});

// The comparison that was left may have been given a verdict.
onComparisonChange(() => {
  const { id, queue } = useQueue.getState();
  if (!queue) return;
  call('queueVerdicts', { queue: id }).then(
    (verdicts) =>
      changeRows(id, (rows) =>
        rows.map((row) => (row.verdict?.at === verdicts[row.id]?.at ? row : { ...row, verdict: verdicts[row.id]! })),
      ),
    (error: unknown) => useQueue.getState().id === id && showError(error),
  );
});

export function openQueue(source: QueueSource): void {
  const id = useQueue.getState().id + 1;
  useQueue.setState({ ...BLANK, id, source });
  if (useComparison.getState().sources) closeComparison();
  const settle = (state: Partial<QueueState>) => useQueue.getState().id === id && useQueue.setState(state);
  call('openQueue', { queue: id, source }).then(
    (queue) => settle({ queue, source: queue.swapped ? reversed(source) : source }),
    (error: unknown) => settle({ error: causeOf(error) }),
  );
}

export function reversed(source: QueueSource): QueueSource {
  return source.kind === 'lockfiles' ? { ...source, old: source.new, new: source.old, ordered: true } : source;
}

export function closeQueue(): void {
  if (!useQueue.getState().source) return;
  useQueue.setState(({ id }) => ({ ...BLANK, id: id + 1 }));
  void call('closeQueue', undefined);
}
