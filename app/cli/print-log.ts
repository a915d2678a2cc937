import { withComparison } from '../engine/comparison';
import type { Artifact } from '../model/artifact';
import { groupedBy } from '../model/multimap';
import type { Sides } from '../model/report';
import { runningLines } from '../model/roles';
import { type StepFigures, type TimelineStep, downloadText, isLongDownload } from '../model/timeline';
import { formatCount, listedFew, plural, visible } from '../model/wording';
import { toJson } from '../report/json';
import { uncheckedText } from '../report/unchecked';
import { readNetworkSettings } from '../store/settings-file';
import { stepFiguresOf } from '../timeline/figures';
import { changedOccurrences } from '../timeline/occurrences';
import { rangeBetween } from '../timeline/range';
import { stepsIn } from '../timeline/steps';
import type { LogOptions } from './log-command';
import { filterPairs } from './path-filter';
import { withSides } from './sides';
import { printNotice, printResult, showProgress } from './terminal';

function measure(artifacts: Sides<Artifact>, filters: string[], text: string | undefined) {
  return withComparison(artifacts, async (comparison): Promise<StepFigures | null> => {
    const pairs = filters.length > 0 ? filterPairs(comparison.pairs, filters) : comparison.pairs;
    const matches = text === undefined ? undefined : changedOccurrences(pairs, text);
    if (matches?.length === 0 || (filters.length > 0 && pairs.length === 0)) return null;
    return { ...(await stepFiguresOf(comparison, pairs)), ...(matches && { matches }) };
  });
}

function countsText({ totals, breaking, findings }: StepFigures): string {
  return [
    `${plural(totals.files, 'file')} +${formatCount(totals.added)} -${formatCount(totals.removed)}`,
    plural(runningLines(totals.roles), 'running line'),
    ...(breaking > 0 ? [`${formatCount(breaking)} breaking`] : []),
    ...(findings.length > 0 ? [plural(findings.length, 'finding')] : []),
  ].join(', ');
}

function stepText(step: TimelineStep, previous: string, width: number): string {
  const { version, published, publisher, yanked, since, figures, error } = step;
  const head = [
    version.padEnd(width),
    published?.slice(0, 10),
    figures ? countsText(figures) : `could not be read: ${error}`,
    figures && since !== previous && `(since ${since})`,
    publisher && `by ${publisher}`,
    yanked !== null && `yanked${yanked && `: ${yanked}`}`,
  ];
  const details = [
    ...(figures?.findings ?? []).map(({ level, path, message }) => `${level}: ${path ? `${path}: ` : ''}${message}`),
    ...(figures?.matches ?? []).map((match) => `${match.path}: ${match.old} → ${plural(match.new, 'time')}`),
    ...(figures?.degraded ?? []).filter(({ path }) => path !== null).map(uncheckedText),
  ];
  return [head.filter(Boolean).join('  '), ...details.map((line) => `    ${line}`)]
    .map((line) => `${visible(line)}\n`)
    .join('');
}

/** A check that the registry does not allow is the same for each release, and is named once. */
function generalGaps(steps: TimelineStep[]): string[] {
  const gaps = steps.flatMap(({ version, figures }) =>
    (figures?.degraded ?? []).filter(({ path }) => path === null).map((gap) => ({ version, text: uncheckedText(gap) })),
  );
  return [...groupedBy(gaps, ({ text }) => text)].map(([text, own]) =>
    own.length === steps.length ? text : `${text} (${listedFew(own.map(({ version }) => version))})`,
  );
}

const NO_FIGURES = { totals: null, findings: [], breaking: null, degraded: [] };

export async function printLog(texts: Sides<string>, filters: string[], options: LogOptions): Promise<void> {
  await withSides(texts, options, async (sides) => {
    const offline = readNetworkSettings().offline || options.offline;
    const range = await rangeBetween(sides, options.prereleases ?? false, { offline, onProgress: showProgress });
    const { timeline } = range;
    if (timeline.offline !== null) printNotice(`only the cached releases are listed: ${timeline.offline}`);
    if (timeline.prereleasesLeftOut > 0)
      printNotice(`--prereleases would add ${plural(timeline.prereleasesLeftOut, 'prerelease')}`);
    if (isLongDownload(timeline)) printNotice(`downloading ${downloadText(timeline)}; Ctrl+C stops it`);

    const width = timeline.releases.reduce((most, { version }) => Math.max(most, version.length), 0);
    const steps: TimelineStep[] = [];
    let previous = sides.old.origin!.version;
    for await (const step of stepsIn(range, (artifacts) => measure(artifacts, filters, options.S))) {
      const isShown = step.figures !== null || step.error !== null;
      if (isShown) steps.push(step);
      if (isShown && !options.json && !(await printResult(stepText(step, previous, width)))) return;
      previous = step.version;
    }
    const { prereleasesLeftOut } = timeline;
    const releases = steps.map(({ figures, ...step }) => ({ ...step, ...(figures ?? NO_FIGURES) }));
    if (options.json) await printResult(toJson({ schema: 1, releases, prereleasesLeftOut, offline: timeline.offline }));
    else if (steps.length === 0) printNotice(`none of ${plural(timeline.releases.length, 'release')} matches`);
    else for (const gap of generalGaps(steps)) await printResult(`${visible(gap)}\n`);
  });
}
