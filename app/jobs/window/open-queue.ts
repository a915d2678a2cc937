// The life of the open queue: it is listed, put into the history, and its rows are sent to the page as they are done.
import { Readable } from 'node:stream';
import { TareError, causeOf, naming } from '../../model/errors';
import type { Answers } from '../../model/ipc/call';
import type {
  OpenQueue as ListedQueue,
  ProjectTabs,
  QueueSource,
  RecentProject,
  queueCalls,
} from '../../model/ipc/queue';
import { installCommand } from '../../model/install-commands';
import { type Survey, isCandidate, withNeeds } from '../../model/offers';
import { bySide } from '../../model/report';
import type { QueueRow } from '../../model/upgrades';
import { originText } from '../../platform/network/address';
import { artifactOfKept } from '../../platform/store/kept-sides';
import type { PlannedUpgrade } from '../../platform/store/planned-upgrade';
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
import type { OutdatedPlan } from '../outdated/plan';
import type { WindowJobs } from '.';
import { atHead, dropProject, noteProject, recentProjects, usualBaseOf } from './projects';

/** Rows that finish within this time are stored and drawn together. */
const BATCH_MS = 200;

type Listed = Queue &
  Partial<Pick<UpgradePlan, 'indexes'> & Pick<ListedQueue, 'branches' | 'swapped'>> & {
    /** For what is available: the candidates as they were listed. */
    offered?: OutdatedPlan;
  };
export type OpenQueue = Listed &
  Pick<ListedQueue, 'entry'> & {
    id: number;
    verdicts: QueueVerdicts;
    /** The project's whole path. */
    folder: string | undefined;
    hurry?(row: number): Promise<void>;
  };

/** What is available is not in the history, so the page gets a token for each of a candidate's files. */
function shownRow({ rows, verdicts, offered }: OpenQueue, id: number, { chosen }: WindowJobs): QueueRow {
  const { sides } = rows[id]!;
  const sources = offered && sides && bySide(sides, (side) => chosen.admit(artifactOfKept(side)));
  return { ...verdicts.row(id), ...(sources && { sources }) };
}

const agreedSources = () => Object.values(readSettings(folders().settingsFile).allowedSources).flat();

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
    const [ids, { entry }] = [[...new Set(done.splice(0))], queue];
    if (ids.length === 0) return;
    if (entry) keep(queue, window, () => saveRows(entry, queue.rows, ids));
    host.send('queueRows', { queue: queue.id, rows: ids.map((id) => shownRow(queue, id, window)) });
  };
  own.signal.addEventListener('abort', flush);
  const agreed = agreedSources();
  // Refresh and Try again must see what the registry says now.
  const advisories = await advisorySourceFor({}).catch(
    (error: unknown) => (host.send('problem', causeOf(error)), null),
  );
  const { run: read } = openPool<PurposeJobs>('purpose', { size: 1, signal: own.signal });
  const outsideNotes: QueueOptions['outsideNotes'] = async (about, network) =>
    (await (await import('../purpose/notes')).outsideNotesOf(about, {}, { network, run: read }))?.releaseNotes ?? null;
  const options = { ...window.network(), recent: false, agreed, signal: own.signal, advisories, outsideNotes };
  const listener = {
    onRow(row: PlannedUpgrade, id: number) {
      try {
        queue.verdicts.replaceRow(id, row);
      } catch (error) {
        host.send('problem', `The verdict on ${row.upgrade.name} could not be kept: ${causeOf(error)}`);
      }
      if (done.push(id) === 1) setTimeout(flush, BATCH_MS);
    },
    onEnd: () => own.abort(),
  };
  const { offered } = queue;
  if (!offered) return (await import('../queue/run')).runQueue(queue, runJob, options, listener);
  const onSurvey = (survey: Survey) => {
    if (own.signal.aborted) return;
    offered.survey = survey;
    flush();
    host.send('queueRows', { queue: queue.id, rows: [], survey });
  };
  await (
    await import('../outdated/run')
  ).runOutdated(offered, runJob, options, { ...listener, onSurvey, onStart: (hurry) => void (queue.hurry = hurry) });
}

const start = (queue: OpenQueue, window: WindowJobs, work: ReturnType<typeof begin>) =>
  void run(queue, window, work).catch(
    (error: unknown) => work.own.signal.aborted || window.host.send('problem', causeOf(error)),
  );

async function listAvailable(folder: string, window: WindowJobs, signal: AbortSignal): Promise<Listed> {
  const options = { ...window.network(), recent: false, allowed: agreedSources(), signal };
  const offered = await (await import('../outdated/plan')).planOutdated(folder, options);
  const { name, rows, lockfiles, unread, problems } = offered;
  const title = { name, old: 'locked', new: 'available' };
  return { title, rows: [...rows], lockfiles, unread, problems, project: atHead(offered.folder), offered };
}

async function list(source: QueueSource, window: WindowJobs, work: ReturnType<typeof begin>): Promise<Listed> {
  const [{ chosen }, { own, runJob }] = [window, work];
  if (source.kind === 'available' || source.kind === 'folder') {
    const { path } = chosen.artifactFor(source.folder);
    const head = source.kind === 'folder' && atHead(path);
    const branch =
      head && (await list({ kind: 'project', folder: source.folder, ref: usualBaseOf(head) }, window, work));
    return branch && branch.rows.length + branch.unread.length > 0 ? branch : listAvailable(path, window, own.signal);
  }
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
  queue.offered?.rows.forEach((row, id) => {
    row.offer.checker = 'waiting';
    queue.rows[id] = row;
  });
  for (const { upgrade, requests } of queue.rows) if (requests) upgrade.error = null;
  window.host.send('queueRows', { queue: queue.id, rows: queue.verdicts.rows() });
  start(queue, window, work);
}

const candidatesOf = (queue: OpenQueue) => queue.verdicts.rows().filter(isCandidate);

async function markdownOf(queue: OpenQueue): Promise<string> {
  if (queue.offered)
    return (await import('../../output/offers')).offersMarkdown({ ...queue.offered, rows: candidatesOf(queue) });
  const { queueMarkdown } = await import('../../output/queue/markdown');
  const { team } = await queue.verdicts.current();
  return queueMarkdown({ ...queue, rows: queue.verdicts.rows(), expectsReviews: team?.exists ?? false });
}

function tabsOf({ project, offered }: OpenQueue, source: QueueSource, folder: RecentProject['folder']): ProjectTabs {
  const asked = source.kind === 'available' ? source.ref : null;
  const ref = !project ? null : offered ? (asked ?? usualBaseOf(project)) : project.ref;
  return {
    branch: ref === null ? null : { kind: 'project', folder, ref },
    available: { kind: 'available', folder, ref },
  };
}

export const queueAnswers: Answers<typeof queueCalls, WindowJobs> = {
  async openQueue({ queue: id, source }, window) {
    window.queue = null;
    const work = begin(window);
    const listed = await list(source, window, work);
    const verdicts = new (await import('../reviews/verdicts')).QueueVerdicts(listed);
    work.own.signal.throwIfAborted();
    const { offered } = listed;
    const folder = offered?.folder ?? listed.project?.folder;
    const queue: OpenQueue = { ...listed, id, verdicts, folder, entry: source.kind === 'stored' ? source.entry : null };
    window.queue = queue;
    if (!queue.entry && !offered && queue.rows.length > 0)
      keep(queue, window, () => (queue.entry = recordQueue(queue)));
    // The answer must reach the page before any row that is done.
    setImmediate(start, queue, window, work);
    const { title, lockfiles, unread, problems, entry, branches = [], swapped = false } = queue;
    const tabs = folder === undefined ? null : tabsOf(queue, source, window.chosen.admitPath(folder));
    try {
      if (folder !== undefined) noteProject(folder);
    } catch (error) {
      window.host.send('problem', causeOf(error));
    }
    return {
      title,
      lockfiles,
      unread,
      problems,
      entry,
      branches,
      swapped,
      project: offered ? null : (tabs?.branch ?? null),
      tabs,
      survey: offered?.survey ?? null,
      unknownSources: [...new Set([...(offered?.unknownSources.values() ?? [])].flat().map(originText))],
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
    const { project, title, offered } = queueWith(queue, window);
    if (!project || offered) return false;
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
  hurryRow: ({ queue, row }, window) => queueWith(queue, window).hurry?.(row),
  copyInstallCommand({ queue, rows }, window) {
    const all = candidatesOf(queueWith(queue, window));
    const chosen = rows.flatMap((id) => all[id] ?? []);
    return window.host.copyText(installCommand(withNeeds(chosen, all)));
  },
  async allowListings({ queue }, window) {
    const { allowSources } = await import('../../registry/in-use');
    for (const [ecosystem, addresses] of queueWith(queue, window).offered?.unknownSources ?? [])
      allowSources(ecosystem, [...new Set(addresses)]);
  },
  recentProjects: (_, { chosen }) => recentProjects(chosen),
  dropProject: ({ folder }, { chosen }) => dropProject(chosen.artifactFor(folder).path),
  copyQueue: async ({ queue }, window) => window.host.copyText(await markdownOf(queueWith(queue, window))),
};
