import { realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { causeOf, naming } from '../model/errors';
import { inReviewOrder } from '../model/queue-order';
import { REVIEW_FILE, type Upgrade, needsApproval, reviewText, versionsText } from '../model/upgrades';
import { plural } from '../model/wording';
import { gatedBreaks } from '../project/gate';
import { toJson } from '../report/json';
import { tidyUpAtExit } from '../runtime/temporary';
import { queueMarkdown } from '../upgrades/report-markdown';
import { queueText } from '../upgrades/report-text';
import { type TeamReviews, readTeamReviews } from '../upgrades/team';
import { tripsGate } from './gates';
import { printNotice, printResult } from './terminal';
import { type DecisionOptions, decisionsOf, writeDecisions } from './upgrades-decisions';
import { type QueueOptions, compareRows, planOf } from './upgrades-queue';

export interface UpgradesOptions extends QueueOptions, DecisionOptions {
  json?: true;
  markdown?: true;
  failOn?: string[];
  reviews?: string;
}

/** Why a row fails the gates, if it does. The review file counts only where `heedsReviews`. */
function objectionTo(row: Upgrade, gates: string[], heedsReviews: boolean): string | undefined {
  if (heedsReviews && row.review?.decision === 'rejected') return reviewText(row);
  const finding = row.findings.find((each) => tripsGate(each, gates) && !(heedsReviews && each.accepted));
  if (finding) return `${finding.level}: ${finding.message}`;
  return gates.includes('unreviewed') && needsApproval(row) && !row.review ? 'not reviewed' : undefined;
}

function breaksOf(row: Upgrade): string[] {
  const breaks = row.breaking > 0 ? [plural(row.breaking, 'change')] : [];
  return gatedBreaks({ ...row, breaks }).map((reason) => `${row.name} ${versionsText(row)}: ${reason}`);
}

export async function printUpgrades(lockfiles: (string | undefined)[], options: UpgradesOptions): Promise<void> {
  tidyUpAtExit();
  const plan = await planOf(lockfiles, options);
  const { rows, unread, problems, project } = plan;
  const gates = options.failOn ?? [];
  const decisions = await decisionsOf(rows, options);
  const folder = resolve(options.project ?? '.');
  const named = resolve(options.reviews ?? join(folder, REVIEW_FILE));
  const path = join(await naming(dirname(named), () => realpathSync(dirname(named))), basename(named));
  // To record a rejection is no failure, unless a gate is asked for too.
  const isGated = decisions.size === 0 || gates.length > 0;
  const heedsReviews = gates.includes('unreviewed') || (options.reviews !== undefined && isGated);
  let team: TeamReviews | undefined;
  try {
    team = readTeamReviews(path, project);
  } catch (error) {
    if (heedsReviews || decisions.size > 0) throw error;
    problems.push(causeOf(error));
  }

  await compareRows(plan, options);
  if (decisions.size > 0) {
    await writeDecisions({ path, folder, project, team: team! }, rows, decisions);
    team = readTeamReviews(path, project);
  }
  if (team?.problem) problems.push(team.problem);
  if (options.reviews !== undefined && !team?.exists)
    problems.push(`${options.reviews}: there is no such file, so nothing is reviewed`);
  const upgrades = inReviewOrder(rows.map((row) => team?.applyTo(row) ?? row.upgrade));

  const objections = upgrades.flatMap((row) => {
    const objection = objectionTo(row, gates, heedsReviews);
    return objection ? `${row.name} ${versionsText(row)}: ${objection}` : [];
  });
  const failed = upgrades.filter(({ error, review }) => error !== null && !(heedsReviews && review));
  const breaks = gates.includes('breaking') ? upgrades.flatMap(breaksOf) : [];
  if (objections.length + breaks.length > 0) process.exitCode = 1;
  if (failed.length > 0 || unread.length > 0) process.exitCode = 2;

  if (plan.lockfiles!.length + unread.length === 0)
    problems.push('no lockfile was found in the project, so nothing was checked');
  const report = { ...plan, rows: upgrades, expectsReviews: heedsReviews || Boolean(team?.exists) };
  const json = {
    schema: 1,
    upgrades,
    notes: [...unread, ...problems],
    lockfiles: plan.lockfiles,
    base: project?.commit ?? null,
  };
  await printResult(options.json ? toJson(json) : (options.markdown ? queueMarkdown : queueText)(report));
  [...unread, ...(options.json ? problems : []), ...(heedsReviews ? objections : []), ...breaks].forEach(printNotice);
  for (const { name, error } of failed) printNotice(error!.startsWith(name) ? error! : `${name}: ${error}`);
  if (rows.some(({ unknownSources }) => unknownSources))
    printNotice(
      `to ask such a source, configure it in ${project ? 'the base' : 'the folder that Tare runs in'}, or pass --allow-source ADDRESS`,
    );
}
