// Lists the newer versions of a project's direct dependencies, and says what each would do to the project.
import { join } from 'node:path';
import { attentionOf } from '../../model/attention';
import { checkText, didNotEnd } from '../../model/checks';
import { installCommand } from '../../model/install-commands';
import type { Ending, OutdatedOptions, OutdatedReport, Output } from '../../model/jobs';
import { groupedBy } from '../../model/multimap';
import {
  type Candidate,
  type OfferLane,
  type Survey,
  choicesByLane,
  exposureText,
  exposureTitle,
  withNeeds,
} from '../../model/offers';
import { REVIEW_FILE, isWaiting } from '../../model/upgrades';
import { toJson } from '../../output/json';
import { type OffersReport, offersBrief, offersMarkdown, offersText } from '../../output/offers';
import type { Job } from '../engine';
import { startThreads } from '../queue/threads';
import { readTeamReviews } from '../reviews/team';
import { advisorySourceFor, networkOf } from '../sides';
import { planOutdated } from './plan';
import { runOutdated } from './run';

function jsonOf({ rows, survey, unread, problems, lockfiles }: OffersReport): OutdatedReport {
  const lanes = new Map(
    [...choicesByLane(rows)].flatMap(([lane, choices]) => choices.flat().map((row) => [row, lane] as const)),
  );
  const named = ({ name, new: version }: Candidate) => ({ name, version: version! });
  const candidateOf = (row: Candidate) => {
    const { id: _, offer, ...upgrade } = row;
    return {
      ...upgrade,
      attention: attentionOf(row),
      inRange: offer.inRange,
      tiers: offer.tiers,
      lane: lanes.get(row) as OfferLane,
      needs: offer.needs.map((id) => named(rows[id]!)),
      lifts: offer.lifts,
      command: installCommand(withNeeds([row], rows)),
    };
  };
  const dependencies = [...groupedBy(rows, ({ lockfile, name, old }) => `${lockfile} ${name} ${old}`).values()];
  return {
    schema: 1,
    dependencies: dependencies.map((own) => {
      const { ecosystem, name, old, lockfile, dev, offer } = own[0]!;
      const ranges = [...new Set(offer.askers.map(({ range }) => range))];
      return { ecosystem, name, locked: old!, lockfile, dev, ranges, candidates: own.map(candidateOf) };
    }),
    lookedUp: survey.dependencies,
    exposed: survey.exposed,
    checks: [survey.advisories!],
    notes: [...unread, ...problems],
    lockfiles: lockfiles!,
  };
}

/** That a package is no longer maintained is no vulnerability. */
function failuresOf({ exposed, advisories }: Survey): string[] {
  return [
    ...(exposed ?? []).flatMap((pkg) =>
      pkg.advisories
        .filter(({ informational }) => informational === null || informational === 'unsound')
        .map((each) => `${exposureTitle(pkg)}: ${exposureText(each)}`),
    ),
    ...(didNotEnd(advisories!) ? [checkText(advisories!)] : []),
  ];
}

export async function outdated(
  options: OutdatedOptions,
  output: Output<'text' | 'brief' | 'json' | 'markdown'>,
  job: Job,
): Promise<Ending> {
  const { names, allowSource: allowed } = options;
  const [network, advisories] = [await networkOf(job), await advisorySourceFor(options)];
  const plan = await planOutdated(job.pathOf(options.project ?? '.'), { ...network, names, allowed });
  const ended = new AbortController();
  const runJob = startThreads(AbortSignal.any([job.signal, ended.signal]));
  const [total, checked] = [plan.rows.length, new Set<number>()];
  let done = 0;
  await runOutdated(
    plan,
    runJob,
    { offline: network.offline, signal: job.signal, advisories, names },
    {
      onRow(row, id) {
        if (row.offer.checker !== 'waiting' && !checked.has(id))
          job.onProgress({ label: 'Checking your code', unit: 'files', done: checked.add(id).size, total });
        if (isWaiting(plan.rows[id]!.upgrade) && !isWaiting(row.upgrade))
          job.onProgress({ label: 'Comparing packages', unit: 'files', done: ++done, total });
        plan.rows[id] = row;
      },
      onSurvey: (survey) => void (plan.survey = survey),
      onEnd: () => {},
    },
  ).finally(() => ended.abort());
  job.signal.throwIfAborted();

  const team = readTeamReviews(join(plan.folder, REVIEW_FILE));
  const rows = plan.rows.map((row, id) => ({ ...team.applyTo(row), id, offer: row.offer }));
  const report = { ...plan, rows, isTerminal: output.isTerminal };
  if (output.format === 'json') {
    await output.write(toJson(jsonOf(report)));
    plan.problems.forEach(job.notice);
  } else {
    const write = { text: offersText, brief: offersBrief, markdown: offersMarkdown }[output.format];
    await output.write(write(report, output.commandWith));
  }
  if (plan.unknownSources.size > 0)
    job.notice('to ask such a source, configure it in the folder that Tare runs in, or pass --allow-source ADDRESS');
  return {
    differs: rows.length > 0,
    failures: options.failOn?.includes('vulnerable') ? failuresOf(plan.survey) : [],
    errors: [
      ...plan.unread,
      ...rows.flatMap(({ name, error }) =>
        error === null ? [] : error.startsWith(name) ? error : `${name}: ${error}`,
      ),
    ],
  };
}
