// `tare log`, for a terminal.
import { uncheckedText } from '../model/checks';
import { groupedBy } from '../model/multimap';
import { runningLines } from '../model/roles';
import type { StepFigures, TimelineStep } from '../model/timeline';
import { formatCount, listedFew, plural, visible } from '../model/wording';

function countsText({ totals, breaking, findings }: StepFigures): string {
  return [
    `${plural(totals.files, 'file')} +${formatCount(totals.added)} -${formatCount(totals.removed)}`,
    plural(runningLines(totals.roles), 'running line'),
    ...(breaking > 0 ? [`${formatCount(breaking)} breaking`] : []),
    ...(findings.length > 0 ? [plural(findings.length, 'finding')] : []),
  ].join(', ');
}

export function stepText(step: TimelineStep, previous: string, width: number): string {
  const { version, published, publisher, yanked, since, figures, error } = step;
  const head = [
    version.padEnd(width),
    published?.slice(0, 10),
    figures ? countsText(figures) : `could not be read: ${error}`,
    figures && since !== previous && `(since ${since})`,
    step.backport && 'backport',
    publisher && `by ${publisher}`,
    yanked !== null && `yanked${yanked && `: ${yanked}`}`,
  ];
  const details = [
    ...(step.fixes?.length ? [`fixes ${step.fixes.join(', ')}`] : []),
    ...(figures?.findings ?? []).map(({ level, path, message }) => `${level}: ${path ? `${path}: ` : ''}${message}`),
    ...(figures?.matches ?? []).map((match) => `${match.path}: ${match.old} → ${plural(match.new, 'time')}`),
    ...(figures?.warnings ?? []).filter((line) => line.startsWith('warning')),
    ...(figures?.degraded ?? []).filter(({ path }) => path !== null).map(uncheckedText),
  ];
  return [head.filter(Boolean).join('  '), ...details.map((line) => `    ${line}`)]
    .map((line) => `${visible(line)}\n`)
    .join('');
}

/** A check that the registry does not allow is the same for each release, and is named once. */
export function generalGaps(steps: TimelineStep[]): string[] {
  const gaps = steps.flatMap(({ version, figures }) =>
    (figures?.degraded ?? []).filter(({ path }) => path === null).map((gap) => ({ version, text: uncheckedText(gap) })),
  );
  return [...groupedBy(gaps, ({ text }) => text)].map(([text, own]) =>
    own.length === steps.length ? text : `${text} (${listedFew(own.map(({ version }) => version))})`,
  );
}
