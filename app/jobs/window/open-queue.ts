// The life of the open queue: it is listed, put into the history, and its rows are sent to the page as they are done.
import { Readable } from 'node:stream';
import { TareError, causeOf, naming } from '../../model/errors';
import type { Answers } from '../../model/ipc/call';
import type { OpenQueue as ListedQueue, QueueSource, queueCalls } from '../../model/ipc/queue';
import { folders } from '../../platform/system/folders';
import { type Queue, recordQueue, reopenQueue, saveRows } from '../../platform/store/queues';
import { readSettings } from '../../platform/store/settings-file';
import { distinctLabels } from '../../installs/lockfile-names';
import { withSteps } from '../../installs/rows';
import type { UpgradePlan } from '../../installs/plan';
import { openPool } from '../../platform/threads/pool';
import type { PurposeJobs } from '../purpose/purpose.thread';
import type { QueueOptions } from '../queue/run';
import { advisorySourceFor } from '../sides';
import { type RunJob, startThreads } from '../queue/threads';
import type { QueueVerdicts } from '../reviews/verdicts';
import type { WindowJobs } from '.';

/** Rows that finish within this time are stored and drawn together. */
const BATCH_MS = 200;

type Listed = Queue & Partial<Pick<UpgradePlan, 'indexes'> & Pick<ListedQueue, 'branches' | 'swapped'>>;
export type OpenQueue = Listed & Pick<ListedQueue, 'entry'> & { id: number; verdicts: QueueVerdicts };

function queueWith(id: number, { queue }: WindowJobs): OpenQueue {
  if (queue?.id !== id) throw new TareError('The queue was closed.');
  return queue;
}

function keep(queue: OpenQueue, { host }: WindowJobs, write: () => void): void {
  try {
    write();
    host.send('historyChanged', null);
  } catch (error) {
    queue.entry = null;
    host.send('problem', `This queue is not in the history: ${causeOf(error)}`);
  }
}

function begin(window: WindowJobs): { own: AbortController; runJob: RunJob } {
  window.queueWork.abort();
  const own = (window.queueWork = new AbortController());
  return { own, runJob: startThreads(own.signal) };
}

async function run(queue: OpenQueue, window: WindowJobs, { own, runJob }: ReturnType<typeof begin>): Promise<void> {
  const { host } = window;
  const done: number[] = [];
  const flush = () => {
    const [ids, { entry }] = [done.splice(0), queue];
    if (ids.length === 0) return;
    if (entry) keep(queue, window, () => saveRows(entry, queue.rows, ids));
    host.send('queueRows', { queue: queue.id, rows: ids.map((id) => queue.verdicts.row(id)) });
  };
  own.signal.addEventListener('abort', flush);
  const agreed = Object.values(readSettings(folders().settingsFile).allowedSources).flat();
  // Refresh and Try again must see what the registry says now.
  const advisories = await advisorySourceFor({}).catch(
    (error: unknown) => (host.send('problem', causeOf(error)), null),
  );
  const { run: read } = openPool<PurposeJobs>('purpose', { size: 1, signal: own.signal });
  const outsideNotes: QueueOptions['outsideNotes'] = async (about, network) =>
    (await (await import('../purpose/notes')).outsideNotesOf(about, {}, { network, run: read }))?.releaseNotes ?? null;
  const options = { ...window.network(), recent: false, agreed, signal: own.signal, advisories, outsideNotes };
  await (
    await import('../queue/run')
  ).runQueue(queue, runJob, options, {
    onRow(row, id) {
      try {
        queue.verdicts.replaceRow(id, row);
      } catch (error) {
        host.send('problem', `The verdict on ${row.upgrade.name} could not be kept: ${causeOf(error)}`);
      }
      if (done.push(id) === 1) setTimeout(flush, BATCH_MS);
    },
    onEnd: () => own.abort(),
  });
}

const start = (queue: OpenQueue, window: WindowJobs, work: ReturnType<typeof begin>) =>
  void run(queue, window, work).catch((error: unknown) => window.host.send('problem', causeOf(error)));

async function list(source: QueueSource, { chosen }: WindowJobs, runJob: RunJob): Promise<Listed> {
  if (source.kind === 'stored') return withSteps(reopenQueue(source.entry));
  if (source.kind === 'project') {
    const { path, label } = chosen.artifactFor(source.folder);
    return naming(label, () => runJob('planProject', path, source.ref));
  }
  const paths = { old: chosen.artifactFor(source.old).path, new: chosen.artifactFor(source.new).path };
  const labels = distinctLabels(paths);
  const files = { old: { path: paths.old, label: labels.old }, new: { path: paths.new, label: labels.new } };
  return runJob('planPair', files, source.ordered);
}

function retry(queue: OpenQueue, window: WindowJobs): void {
  const work = begin(window);
  for (const { upgrade, requests } of queue.rows) if (requests) upgrade.error = null;
  window.host.send('queueRows', { queue: queue.id, rows: queue.verdicts.rows() });
  start(queue, window, work);
}

async function markdownOf(queue: OpenQueue): Promise<string> {
  const { queueMarkdown } = await import('../../output/queue/markdown');
  const { team } = await queue.verdicts.current();
  return queueMarkdown({ ...queue, rows: queue.verdicts.rows(), expectsReviews: team?.exists ?? false });
}

export const queueAnswers: Answers<typeof queueCalls, WindowJobs> = {
  async openQueue({ queue: id, source }, window) {
    window.queue = null;
    const work = begin(window);
    const listed = await list(source, window, work.runJob);
    const verdicts = new (await import('../reviews/verdicts')).QueueVerdicts(listed);
    work.own.signal.throwIfAborted();
    const queue: OpenQueue = { ...listed, id, verdicts, entry: source.kind === 'stored' ? source.entry : null };
    window.queue = queue;
    if (!queue.entry && queue.rows.length > 0) keep(queue, window, () => (queue.entry = recordQueue(queue)));
    // The answer must reach the page before any row that is done.
    setImmediate(start, queue, window, work);
    const { title, lockfiles, unread, problems, entry, branches = [], swapped = false } = queue;
    const project = queue.project
      ? { kind: 'project' as const, folder: window.chosen.admitPath(queue.project.folder), ref: queue.project.ref }
      : null;
    return {
      title,
      lockfiles,
      unread,
      problems,
      entry,
      branches,
      swapped,
      project,
      team: verdicts.state,
      rows: verdicts.rows(),
    };
  },
  closeQueue: (_, window) => window.closeQueue(),
  retryQueue: ({ queue }, window) => retry(queueWith(queue, window), window),
  async allowSources({ queue, row }, window) {
    const { upgrade, unknownSources = [] } = queueWith(queue, window).rows[row] ?? {};
    if (!upgrade) throw new TareError('That upgrade is not in the queue.');
    (await import('../../registry/in-use')).allowSources(upgrade.ecosystem, unknownSources);
    retry(queueWith(queue, window), window);
  },
  async isQueueStale({ queue }, window) {
    const { project, title } = queueWith(queue, window);
    if (!project) return false;
    const own = new AbortController();
    const plan = naming(title.name!, () => startThreads(own.signal)('planProject', project.folder, project.ref));
    return (await plan.finally(() => own.abort())).project.state !== project.state;
  },
  queueReviews: ({ queue }, window) => queueWith(queue, window).verdicts.current(),
  judgeUpgrades: ({ queue, rows, ...decision }, window) => queueWith(queue, window).verdicts.decide(rows, decision),
  undoJudgement: ({ queue }, window) => queueWith(queue, window).verdicts.undo(),
  shareReviews: ({ queue, copy }, window) => queueWith(queue, window).verdicts.share(copy),
  stopSharing: ({ queue }, window) => queueWith(queue, window).verdicts.stopSharing(),
  async exportQueue({ queue: id }, window) {
    const queue = queueWith(id, window);
    const subject = [queue.title.name, 'upgrades'].filter(Boolean).join('-');
    return window.host.saveExport(subject, 'markdown', Readable.from([Buffer.from(await markdownOf(queue))]));
  },
  copyQueue: async ({ queue }, window) => window.host.copyText(await markdownOf(queueWith(queue, window))),
};
