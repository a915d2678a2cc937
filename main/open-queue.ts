// The life of the open queue: it is listed, put into the history, and its rows are sent to the page as they are done.
import { TareError, causeOf, naming } from '../app/model/errors';
import type { OpenQueue, QueueSource } from '../app/model/ipc/queue';
import { type QueueRow, branchLabel } from '../app/model/upgrades';
import { originText } from '../app/network/address';
import { readSettings } from '../app/store/settings-file';
import { folders } from '../app/store/folders';
import { type Queue, recordQueue, reopenQueue, saveRows } from '../app/store/queues';
import type { UpgradePlan } from '../app/upgrades/plan';
import { type RunJob, startThreads } from '../app/upgrades/threads';
import { judge, verdictOf } from '../app/upgrades/verdicts';
import { networkOptions } from './network';
import { artifactFor } from './sources';
import { send } from './window';

/** Rows that finish within this time are stored and drawn together. */
const BATCH_MS = 200;

type Listed = Queue & Partial<Pick<UpgradePlan, 'indexes'>>;
type Open = Listed & Pick<OpenQueue, 'entry'> & { id: number };

let open: Open | null = null;
/** Ends the listing or the run that is going on, and its threads. */
let stop = new AbortController();

export function closeQueue(): void {
  stop.abort();
  open = null;
}

export function queueWith(id: number): Open {
  if (open?.id !== id) throw new TareError('The queue was closed.');
  return open;
}

export function shownRow({ rows }: Queue, id: number): QueueRow {
  const row = { ...rows[id]!.upgrade, id, unknownSources: [...new Set(rows[id]!.unknownSources?.map(originText))] };
  try {
    return { ...row, verdict: verdictOf(rows[id]!) };
  } catch {
    // Reviews that cannot be read say so when a verdict is given.
    return { ...row, verdict: null };
  }
}

function keep(queue: Open, write: () => void): void {
  try {
    write();
    send('historyChanged', null);
  } catch (error) {
    queue.entry = null;
    send('problem', `This queue is not in the history: ${causeOf(error)}`);
  }
}

/** A row that failed is judged under other keys than once it is compared. An approval stays behind: it was not of these contents. */
function moveRejection(from: Queue['rows'][number], to: typeof from): void {
  try {
    judge(to, 'rejected');
    judge(from, null);
  } catch (error) {
    send('problem', `The rejection of ${to.upgrade.name} could not be kept: ${causeOf(error)}`);
  }
}

function begin(): { own: AbortController; runJob: RunJob } {
  stop.abort();
  stop = new AbortController();
  return { own: stop, runJob: startThreads(stop.signal) };
}

async function run(queue: Open, { own, runJob }: ReturnType<typeof begin>): Promise<void> {
  const done: number[] = [];
  const flush = () => {
    const [ids, { entry }] = [done.splice(0), queue];
    if (ids.length === 0) return;
    if (entry) keep(queue, () => saveRows(entry, queue.rows, ids));
    send('queueRows', { queue: queue.id, rows: ids.map((id) => shownRow(queue, id)) });
  };
  own.signal.addEventListener('abort', flush);
  const { runQueue } = await import('../app/upgrades/run');
  const { spellingsOf } = await import('../app/registry/sources');
  const agreed = Object.values(readSettings(folders().settingsFile).allowedSources).flat();
  const allowed = spellingsOf(agreed, Object.values(queue.indexes ?? {}).flat());
  await runQueue(
    queue.rows,
    runJob,
    { ...networkOptions(), allowed, signal: own.signal },
    {
      onRow(row, id) {
        const wasRejected = shownRow(queue, id).verdict?.decision === 'rejected';
        if (wasRejected && row.sides) moveRejection(queue.rows[id]!, row);
        queue.rows[id] = row;
        if (done.push(id) === 1) setTimeout(flush, BATCH_MS);
      },
      onEnd: () => own.abort(),
    },
  );
}

async function list(
  source: QueueSource,
  runJob: RunJob,
): Promise<Listed & Partial<Pick<OpenQueue, 'branches' | 'swapped'>>> {
  if (source.kind === 'stored') return reopenQueue(source.entry);
  if (source.kind === 'project') {
    const { path, label } = artifactFor(source.folder);
    const plan = await naming(label, () => runJob('planProject', path, source.ref));
    return { ...plan, title: { name: label, old: branchLabel(source.ref), new: 'working tree' } };
  }
  const files = { old: artifactFor(source.old), new: artifactFor(source.new) };
  const plan = await runJob('planPair', files, source.ordered);
  const [before, after] = plan.swapped ? [files.new, files.old] : [files.old, files.new];
  return { ...plan, title: { name: null, old: before.label, new: after.label } };
}

const report = (error: unknown) => send('problem', causeOf(error));

export async function openQueue(id: number, source: QueueSource): Promise<OpenQueue> {
  open = null;
  const work = begin();
  const { branches = [], swapped = false, ...listed } = await list(source, work.runJob);
  work.own.signal.throwIfAborted();
  const queue: Open = (open = { ...listed, id, entry: source.kind === 'stored' ? source.entry : null });
  if (!queue.entry && queue.rows.length > 0) keep(queue, () => (queue.entry = recordQueue(queue)));
  // The answer must reach the page before any row that is done.
  setImmediate(() => run(queue, work).catch(report));
  const { title, problems, entry } = queue;
  return { title, problems, entry, branches, swapped, rows: queue.rows.map((_, row) => shownRow(queue, row)) };
}

export function retryQueue(id: number): void {
  const queue = queueWith(id);
  const work = begin();
  for (const { upgrade, requests } of queue.rows) if (requests) upgrade.error = null;
  send('queueRows', { queue: id, rows: queue.rows.map((_, row) => shownRow(queue, row)) });
  run(queue, work).catch(report);
}
