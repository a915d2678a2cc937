// The life of the open queue: it is listed, put into the history, and its rows are sent to the page as they are done.
import { TareError, causeOf, naming } from '../app/model/errors';
import type { OpenQueue, QueueSource } from '../app/model/ipc/queue';
import { projectTitle } from '../app/model/upgrades';
import type { BaseConfiguration } from '../app/registry/sources';
import { readSettings } from '../app/store/settings-file';
import { folders } from '../app/runtime/folders';
import { removeTemporaryFolders } from '../app/runtime/temporary';
import { type Queue, recordQueue, reopenQueue, saveRows } from '../app/store/queues';
import { distinctLabels } from '../app/upgrades/lockfile-names';
import type { UpgradePlan } from '../app/upgrades/plan';
import { type RunJob, startThreads } from '../app/upgrades/threads';
import type { QueueVerdicts } from '../app/upgrades/verdicts';
import { networkOptions } from './network';
import { admitPath, artifactFor } from './sources';
import { send } from './window';

/** Rows that finish within this time are stored and drawn together. */
const BATCH_MS = 200;

type Listed = Queue & Partial<Pick<UpgradePlan, 'indexes'>>;
type Open = Listed & Pick<OpenQueue, 'entry'> & { id: number; verdicts: QueueVerdicts };

// A thread that is ended while it lists a project cannot remove its own folder.
process.once('exit', removeTemporaryFolders);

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

/** Null if none is open. */
export const openedQueue = () => open;

function keep(queue: Open, write: () => void): void {
  try {
    write();
    send('historyChanged', null);
  } catch (error) {
    queue.entry = null;
    send('problem', `This queue is not in the history: ${causeOf(error)}`);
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
    send('queueRows', { queue: queue.id, rows: ids.map((id) => queue.verdicts.row(id)) });
  };
  own.signal.addEventListener('abort', flush);
  const { runQueue } = await import('../app/upgrades/run');
  const { spellingsOf } = await import('../app/registry/sources');
  const agreed = Object.values(readSettings(folders().settingsFile).allowedSources).flat();
  const allowed = spellingsOf(agreed, Object.values(queue.indexes ?? {}).flat());
  const { withBaseConfiguration } = await import('../app/upgrades/base-configuration');
  const searched = queue.project && { folder: queue.project.folder, ownsLockfiles: true };
  const runWith = (base?: BaseConfiguration) =>
    runQueue(
      queue.rows,
      runJob,
      // Refresh and Try again must see what the registry says now.
      { ...networkOptions(), recent: false, allowed, base, searched, signal: own.signal },
      {
        onRow(row, id) {
          try {
            queue.verdicts.replaceRow(id, row);
          } catch (error) {
            send('problem', `The verdict on ${row.upgrade.name} could not be kept: ${causeOf(error)}`);
          }
          if (done.push(id) === 1) setTimeout(flush, BATCH_MS);
        },
        onEnd: () => own.abort(),
      },
    );
  await (queue.project ? withBaseConfiguration(queue.project, false, runWith) : runWith());
}

async function list(
  source: QueueSource,
  runJob: RunJob,
): Promise<Listed & Partial<Pick<OpenQueue, 'branches' | 'swapped'>>> {
  if (source.kind === 'stored') return reopenQueue(source.entry);
  if (source.kind === 'project') {
    const { path, label } = artifactFor(source.folder);
    const plan = await naming(label, () => runJob('planProject', path, source.ref));
    return { ...plan, title: projectTitle(label, plan.project) };
  }
  const paths = { old: artifactFor(source.old).path, new: artifactFor(source.new).path };
  const labels = distinctLabels(paths);
  const files = { old: { path: paths.old, label: labels.old }, new: { path: paths.new, label: labels.new } };
  const plan = await runJob('planPair', files, source.ordered);
  const [before, after] = plan.swapped ? [files.new, files.old] : [files.old, files.new];
  return { ...plan, title: { name: null, old: before.label, new: after.label } };
}

const report = (error: unknown) => send('problem', causeOf(error));

export async function openQueue(id: number, source: QueueSource): Promise<OpenQueue> {
  open = null;
  const work = begin();
  const { branches = [], swapped = false, ...listed } = await list(source, work.runJob);
  const verdicts = new (await import('../app/upgrades/verdicts')).QueueVerdicts(listed);
  work.own.signal.throwIfAborted();
  const queue: Open = (open = { ...listed, id, verdicts, entry: source.kind === 'stored' ? source.entry : null });
  if (!queue.entry && queue.rows.length > 0) keep(queue, () => (queue.entry = recordQueue(queue)));
  // The answer must reach the page before any row that is done.
  setImmediate(() => run(queue, work).catch(report));
  const { title, lockfiles, unread, problems, entry } = queue;
  const project = queue.project
    ? { kind: 'project' as const, folder: admitPath(queue.project.folder), ref: queue.project.ref }
    : null;
  const team = verdicts.state;
  return { title, lockfiles, unread, problems, entry, branches, swapped, project, team, rows: verdicts.rows() };
}

export async function isQueueStale(id: number): Promise<boolean> {
  const { project, title } = queueWith(id);
  if (!project) return false;
  const own = new AbortController();
  const plan = naming(title.name!, () => startThreads(own.signal)('planProject', project.folder, project.ref));
  return (await plan.finally(() => own.abort())).project.state !== project.state;
}

export function retryQueue(id: number): void {
  const queue = queueWith(id);
  const work = begin();
  for (const { upgrade, requests } of queue.rows) if (requests) upgrade.error = null;
  send('queueRows', { queue: id, rows: queue.verdicts.rows() });
  run(queue, work).catch(report);
}
