// Lists a queue, compares its rows, records the verdicts that are asked for, and holds the rows to the gates.
import { realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { attentionOf } from '../model/attention';
import { TareError, causeOf, naming } from '../model/errors';
import type { Ending, Gate, Output, UpgradesOptions, UpgradesReport } from '../model/jobs';
import { inReviewOrder } from '../model/queue-order';
import { REVIEW_FILE, type Upgrade, isWaiting, needsApproval, reviewText, versionsText } from '../model/upgrades';
import { plural } from '../model/wording';
import { toJson } from '../output/json';
import type { LinkTo } from '../output/sections/project';
import { planPair } from '../installs/lockfile-pair';
import type { TitledPlan } from '../installs/plan';
import { planProject } from '../installs/project';
import { queueMarkdown } from '../output/queue/markdown';
import { queueBrief, queueText } from '../output/queue/text';
import { runQueue } from './queue/run';
import { type TeamReviews, readTeamReviews, withoutIdlePromotions } from './reviews/team';
import { startThreads } from './queue/threads';
import { addUnusedFindings } from '../installs/unused';
import { decisionsOf, writeDecisions } from './reviews/decisions';
import { approveMatching, isGlob, refuseIdleGlobs } from './reviews/globs';
import type { Job } from './engine';
import { gateFailures } from './gates';
import { advisorySourceFor, localArtifact, networkOf } from './sides';

/** For a run on a code host, which has addresses for the project's lines, and marks those that break. */
interface CodeHost {
  linkTo?: LinkTo;
  onRows?(rows: readonly Upgrade[]): void;
}

async function planOf(
  folder: string,
  { base, lockfiles, project, allowSource = [] }: UpgradesOptions,
  job: Job,
): Promise<TitledPlan> {
  if (!(await naming(folder, () => statSync(folder))).isDirectory())
    throw new TareError(`${folder}: it is not a folder`);
  // The old side is what the user installs from today, so its own indexes count as configured.
  const trust = { allowed: allowSource, trustsOld: true };
  if (base !== undefined && !lockfiles) return naming(folder, () => planProject(folder, base, trust));
  if (base !== undefined || lockfiles?.length !== 2)
    throw new TareError('expected either OLD_LOCKFILE and NEW_LOCKFILE, or --base REF; see tare upgrades --help');
  const plan = await planPair(
    { old: localArtifact(lockfiles[0], job), new: localArtifact(lockfiles[1], job) },
    true,
    trust,
  );
  if (project !== undefined) addUnusedFindings(plan, folder);
  return plan;
}

/** Replaces each of the plan's rows with the one that is done. */
async function compareRows(plan: TitledPlan, folder: string, options: UpgradesOptions, job: Job): Promise<void> {
  const { offline, signal } = await networkOf(job);
  const total = plan.rows.filter(({ upgrade }) => isWaiting(upgrade)).length;
  const source = await advisorySourceFor(options);
  const ended = new AbortController();
  let done = 0;
  await runQueue(
    plan,
    startThreads(AbortSignal.any([signal, ended.signal])),
    {
      offline,
      signal,
      agreed: options.allowSource ?? [],
      trustsOld: true,
      searched: options.project && folder,
      advisories: source,
    },
    {
      onRow(row, id) {
        if (isWaiting(plan.rows[id]!.upgrade) && !isWaiting(row.upgrade))
          job.onProgress({ label: 'Comparing packages', unit: 'files', done: ++done, total });
        plan.rows[id] = row;
      },
      onEnd: () => ended.abort(),
    },
  );
  signal.throwIfAborted();
}

/** The review file counts only where `heedsReviews`. An approval then stands for the checks that did not end. */
function failuresOf(row: Upgrade, gates: Gate[], heedsReviews: boolean): string[] {
  if (heedsReviews && row.review?.decision === 'rejected') return [reviewText(row)];
  const isApproved = heedsReviews && row.review !== null;
  const failures = gateFailures(
    {
      ...row,
      findings: row.findings.filter(({ accepted }) => !(heedsReviews && accepted)),
      breaks: row.breaking > 0 ? [plural(row.breaking, 'change')] : [],
      advisories: row.advisories && row.advisories.filter(({ accepted }) => !(heedsReviews && accepted)),
      // A row that failed is an error by itself. No approval can stand for advisories that came out after it.
      checks: row.checks.filter(({ name }) => name === 'advisories' || !(isApproved || row.error !== null)),
    },
    gates,
  );
  const isUnreviewed = gates.includes('unreviewed') && needsApproval(row) && !row.review;
  return failures.length === 0 && isUnreviewed ? ['not reviewed'] : failures;
}

export async function upgrades(
  options: UpgradesOptions,
  output: Output<'text' | 'brief' | 'json' | 'markdown'>,
  job: Job,
  { linkTo, onRows }: CodeHost = {},
): Promise<Ending> {
  const folder = job.pathOf(options.project ?? '.');
  const planned = await planOf(folder, options, job);
  const named = job.pathOf(options.reviews ?? join(folder, REVIEW_FILE));
  const path = join(await naming(dirname(named), () => realpathSync(dirname(named))), basename(named));
  const plan = withoutIdlePromotions(planned, path);
  const { rows, unread, problems, project } = plan;
  const gates = options.failOn ?? [];
  const globs = options.approve?.filter(isGlob) ?? [];
  refuseIdleGlobs(
    rows.map(({ upgrade }) => upgrade),
    globs,
  );
  const decisions = await decisionsOf(rows, options);
  const isDeciding = decisions.size + globs.length > 0;
  if (!isDeciding && options.note !== undefined) throw new TareError('--note needs --approve or --reject');
  // To record a rejection is no failure, unless a gate is asked for too.
  const isGated = !isDeciding || gates.length > 0;
  const heedsReviews = gates.includes('unreviewed') || (options.reviews !== undefined && isGated);
  let team: TeamReviews | undefined;
  try {
    team = readTeamReviews(path, project);
  } catch (error) {
    if (heedsReviews || isDeciding) throw error;
    problems.push(causeOf(error));
  }

  await compareRows(plan, folder, options, job);
  if (globs.length > 0) {
    const reviewed = rows.map((row) => team!.applyTo(row));
    approveMatching(reviewed, globs, options.note, decisions).forEach(job.notice);
  }
  if (decisions.size > 0) {
    (await writeDecisions({ path, folder, project, team: team! }, rows, decisions)).forEach(job.notice);
    team = readTeamReviews(path, project);
  }
  if (team?.problem) problems.push(team.problem);
  if (options.reviews !== undefined && !team?.exists)
    problems.push(`${options.reviews}: there is no such file, so nothing is reviewed`);
  if (plan.lockfiles!.length + unread.length === 0)
    problems.push('no lockfile was found in the project, so only its manifests and settings were checked');
  const listed = inReviewOrder(rows.map((row) => team?.applyTo(row) ?? row.upgrade));
  onRows?.(listed);

  if (output.format === 'json') {
    const notes = [...unread, ...problems];
    const report: UpgradesReport = {
      schema: 1,
      upgrades: listed.map((row) => ({ ...row, attention: attentionOf(row) })),
      notes,
      lockfiles: plan.lockfiles!,
      base: project?.commit ?? null,
    };
    await output.write(toJson(report));
    problems.forEach(job.notice);
  } else {
    const report = {
      ...plan,
      rows: listed,
      linkTo,
      isTerminal: output.isTerminal,
      expectsReviews: heedsReviews || Boolean(team?.exists),
    };
    const write = { text: queueText, brief: queueBrief, markdown: queueMarkdown }[output.format];
    await output.write(write(report, output.commandWith));
  }
  if (rows.some(({ unknownSources }) => unknownSources))
    job.notice(
      `to ask such a source, configure it in ${project ? 'the base' : 'the folder that Tare runs in'}, or pass --allow-source ADDRESS`,
    );
  const failed = listed.filter(({ error, review }) => error !== null && !(heedsReviews && review));
  return {
    differs: listed.length > 0,
    failures: listed.flatMap((row) =>
      failuresOf(row, gates, heedsReviews).map((reason) => `${row.name} ${versionsText(row)}: ${reason}`),
    ),
    errors: [...unread, ...failed.map(({ name, error }) => (error!.startsWith(name) ? error! : `${name}: ${error}`))],
  };
}
