// The verdicts on the open queue: the user's own, those in the project's review file, and the way back from each.
import { join } from 'node:path';
import { TareError, causeOf } from '../app/model/errors';
import type { QueueReviews, TeamState } from '../app/model/ipc/queue';
import { groupedBy } from '../app/model/multimap';
import type { Sides } from '../app/model/report';
import type { Review, Verdict } from '../app/model/review';
import { type QueueRow, REVIEW_FILE, isUnshared, isWaiting } from '../app/model/upgrades';
import { originText } from '../app/network/address';
import type { ReviewChange } from '../app/review-file/write';
import { folders } from '../app/runtime/folders';
import type { PlannedUpgrade } from '../app/store/planned-upgrade';
import type { Queue } from '../app/store/queues';
import { notesOf, reviewSummary } from '../app/store/reviews';
import { readSettings, saveSettings } from '../app/store/settings-file';
import type { Decision, TeamReviews } from '../app/upgrades/team';
import { judge, verdictOf } from '../app/upgrades/verdicts';

interface Judgement {
  before: Map<number, Review['verdict']>;
  change: ReviewChange | undefined;
}

export interface ReviewedQueue extends Queue {
  team?: { state: TeamState; reviews: TeamReviews | undefined };
  /** The latest last. */
  judgements?: Judgement[];
}

const pathOf = ({ project }: Queue) => join(project!.folder, REVIEW_FILE);
const sharedFolders = () => readSettings(folders().settingsFile).sharedReviews;
const isShared = ({ project }: Queue) => project !== undefined && sharedFolders().includes(project.folder);

/** Reads the review file again, if the queue is a project's. */
export async function readTeam(queue: ReviewedQueue): Promise<void> {
  if (!queue.project) return;
  const { readTeamReviews } = await import('../app/upgrades/team');
  try {
    const reviews = readTeamReviews(pathOf(queue), queue.project);
    queue.team = { reviews, state: { isShared: isShared(queue), exists: reviews.exists, problem: reviews.problem } };
  } catch (error) {
    queue.team = { reviews: undefined, state: { isShared: isShared(queue), exists: true, problem: causeOf(error) } };
  }
}

function ownVerdict(row: PlannedUpgrade): Review['verdict'] {
  try {
    return verdictOf(row);
  } catch {
    // Reviews that cannot be read say so when a verdict is given.
    return null;
  }
}

export function shownRow({ rows, team }: ReviewedQueue, id: number): QueueRow {
  const row = rows[id]!;
  return {
    ...(team?.reviews?.applyTo(row) ?? row.upgrade),
    id,
    unknownSources: [...new Set(row.unknownSources?.map(originText))],
    verdict: ownVerdict(row),
    preview: row.preview ?? null,
  };
}

export const shownRows = (queue: ReviewedQueue) => queue.rows.map((_, id) => shownRow(queue, id));

let turn: Promise<unknown> = Promise.resolve();

/** Changes are made in the order in which they were asked for. The answer is the reviews as they then stand. */
export function afterOtherWrites(
  queue: ReviewedQueue,
  change: () => Promise<void> | void = () => {},
): Promise<QueueReviews> {
  const answer = turn.then(change).then(async () => {
    await readTeam(queue);
    const rows = shownRows(queue).map(({ verdict, review, exempt, findings }) => ({
      verdict,
      review,
      exempt,
      findings,
    }));
    return { rows, team: queue.team?.state ?? null };
  });
  turn = answer.catch(() => {});
  return answer;
}

function decisionOn(row: PlannedUpgrade, decision: Verdict['decision'] | null, given = ''): Decision {
  const note = given || (reviewSummary(row.keys)?.verdict?.note ?? '');
  return { row, verdict: decision && { decision, note, lines: notesOf(row.keys) } };
}

async function share(queue: Queue, decisions: Decision[]): Promise<ReviewChange | undefined> {
  if (!isShared(queue)) return undefined;
  return (await import('../app/upgrades/team')).recordDecisions(pathOf(queue), decisions);
}

/** The file comes first: where it cannot be written, no verdict is given. */
export async function judgeRows(
  queue: ReviewedQueue,
  ids: number[],
  decision: Verdict['decision'] | null,
  note: string,
): Promise<void> {
  const rows = ids.map((id) => queue.rows[id]!);
  if (!rows.every((row) => row && !isWaiting(row.upgrade)))
    throw new TareError('That upgrade is not ready for a verdict.');
  const before = new Map(ids.map((id, at) => [id, ownVerdict(rows[at]!)]));
  const change = await share(
    queue,
    rows.map((row) => decisionOn(row, decision, note)),
  );
  (queue.judgements ??= []).push({ before, change });
  judge(rows, decision, note || undefined);
}

export async function undoJudgement(queue: ReviewedQueue): Promise<void> {
  const { before, change } = queue.judgements?.at(-1) ?? {};
  if (!before) throw new TareError('There is no decision to undo.');
  if (change) {
    const { changeReviews } = await import('../app/review-file/write');
    await changeReviews(pathOf(queue), () => ({ removed: change.added, added: change.removed }));
  }
  for (const alike of groupedBy([...before], ([, verdict]) =>
    JSON.stringify([verdict?.decision, verdict?.note]),
  ).values()) {
    const [, verdict] = alike[0]!;
    judge(
      alike.map(([id]) => queue.rows[id]!),
      verdict?.decision ?? null,
      verdict?.note,
    );
  }
  queue.judgements!.pop();
}

export async function shareReviews(queue: ReviewedQueue, copy: boolean): Promise<void> {
  if (!queue.project) throw new TareError('Only a project has a review file.');
  saveSettings(folders().settingsFile, { sharedReviews: [...new Set([...sharedFolders(), queue.project.folder])] });
  if (!copy) return;
  await readTeam(queue);
  const unshared = shownRows(queue).filter((row) => isUnshared(row) && !isWaiting(row));
  await share(
    queue,
    unshared.map(({ id, verdict }) => decisionOn(queue.rows[id]!, verdict!.decision)),
  );
}

/** Passes on a verdict or a note that was given in a row's comparison. A note changes only the user's own review. */
export async function shareComparison(queue: ReviewedQueue, keys: Sides<string>, isVerdict: boolean): Promise<void> {
  const rows = queue.rows.filter((row) => row.keys.old === keys.old && row.keys.new === keys.new);
  if (rows.length === 0 || !isShared(queue)) return;
  const decision = reviewSummary(keys)?.verdict?.decision ?? null;
  const { gitUserIn } = await import('../app/upgrades/git');
  const isOwn = (row: PlannedUpgrade) => {
    const { review } = queue.team?.reviews?.applyTo(row) ?? {};
    return review?.decision === decision && review.reviewer === gitUserIn(queue.project!.folder);
  };
  await afterOtherWrites(queue, async () => {
    await share(
      queue,
      rows.filter((row) => isVerdict || isOwn(row)).map((row) => decisionOn(row, decision)),
    );
  });
}
