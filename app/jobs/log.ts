// One row for each release between two published versions.
import { type Comparison, openSeries } from '../core/comparison';
import { failedChecks } from '../model/checks';
import type { Ending, LogOptions, LogReport, Output } from '../model/jobs';
import type { Sides } from '../model/report';
import { type StepFigures, type TimelineStep, downloadText, isLongDownload } from '../model/timeline';
import { plural, visible } from '../model/wording';
import { toJson } from '../output/json';
import { generalGaps, logBrief, stepText } from '../output/log-text';
import { stepFiguresOf } from './timeline/figures';
import { changedOccurrences } from './timeline/occurrences';
import { rangeBetween } from './timeline/range';
import { stepsIn } from './timeline/steps';
import type { Job } from './engine';
import { filterPairs } from './path-filter';
import { advisorySourceFor, networkOf, withSides } from './sides';

/** Null for a step that the filters leave out. */
async function measure(comparison: Comparison, { paths = [], text }: LogOptions): Promise<StepFigures | null> {
  const pairs = paths.length > 0 ? filterPairs(comparison.pairs, paths) : comparison.pairs;
  const matches = text === undefined ? undefined : changedOccurrences(pairs, text);
  if (matches?.length === 0 || (paths.length > 0 && pairs.length === 0)) return null;
  return { ...(await stepFiguresOf(comparison, pairs)), ...(matches && { matches }) };
}

const NO_FIGURES = { totals: null, findings: [], breaking: null, degraded: [], warnings: [] };

export function log(
  texts: Sides<string>,
  options: LogOptions,
  output: Output<'text' | 'brief' | 'json'>,
  job: Job,
): Promise<Ending> {
  return withSides(texts, options, job, async (sides) => {
    const range = await rangeBetween(sides, options.prereleases ?? false, await networkOf(job));
    const source = await advisorySourceFor(options);
    if (source) await (await import('./timeline/fixes')).markFixes(range, source, await networkOf(job));
    if (range.timeline.advisoriesGap) job.notice(range.timeline.advisoriesGap);
    const { releases, offline, prereleasesLeftOut } = range.timeline;
    if (offline !== null) job.notice(`only the cached releases are listed: ${offline}`);
    if (prereleasesLeftOut > 0) job.notice(`--prereleases would add ${plural(prereleasesLeftOut, 'prerelease')}`);
    if (isLongDownload(range.timeline)) job.notice(`downloading ${downloadText(range.timeline)}; Ctrl+C stops it`);

    const width = releases.reduce((most, { version }) => Math.max(most, version.length), 0);
    const [steps, series] = [[] as TimelineStep[], openSeries()];
    const ending = () => ({ differs: steps.length > 0, failures: [], errors: [] });
    let previous = sides.old.origin!.version;
    try {
      for await (const step of stepsIn(
        range,
        (both) => series.compare(both, (each) => measure(each, options)),
        job.signal,
      )) {
        const isShown = step.figures !== null || step.error !== null;
        if (isShown) steps.push(step);
        if (isShown && output.format === 'text' && (await output.write(stepText(step, previous, width))) === false)
          return ending();
        previous = step.version;
      }
    } finally {
      series.close();
    }
    if (output.format === 'json') {
      const rows = steps.map(({ figures, ...step }) => ({
        ...step,
        ...(figures ?? { ...NO_FIGURES, checks: failedChecks(step.error!) }),
      }));
      await output.write(toJson({ schema: 1, releases: rows, prereleasesLeftOut, offline } satisfies LogReport));
    } else if (output.format === 'brief') {
      const [from, to] = [sides.old.origin!, sides.new.origin!];
      const title = `${to.name} ${from.version} → ${to.version}`;
      await output.write(logBrief(title, steps, releases.length, output.commandWith));
    } else if (steps.length === 0) job.notice(`none of ${plural(releases.length, 'release')} matches`);
    else for (const gap of generalGaps(steps)) await output.write(`${visible(gap)}\n`);
    return ending();
  });
}
