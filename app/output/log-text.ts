// `tare log`, for a terminal.
import { uncheckedText } from '../model/checks';
import { LEVELS } from '../model/insights';
import { groupedBy } from '../model/multimap';
import { runningLines } from '../model/roles';
import type { StepFigures, TimelineStep } from '../model/timeline';
import { formatCount, listedFew, plural, visible } from '../model/wording';
import { BRIEF_DETAILS, type CommandWith, briefItem, briefOf } from './brief';

function countsText({ totals, breaking, findings }: StepFigures): string {
  return [
    `${plural(totals.files, 'file')} +${formatCount(totals.added)} -${formatCount(totals.removed)}`,
    plural(runningLines(totals.roles), 'running line'),
    ...(breaking > 0 ? [`${formatCount(breaking)} breaking`] : []),
    ...(findings.length > 0 ? [plural(findings.length, 'finding')] : []),
  ].join(', ');
}

function partsOf(step: TimelineStep, previous: string | null, width: number) {
  const { version, published, publisher, yanked, since, figures, error } = step;
  const head = [
    version.padEnd(width),
    published?.slice(0, 10),
    figures ? countsText(figures) : `could not be read: ${error}`,
    figures && previous !== null && since !== previous && `(since ${since})`,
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
  return { head: head.filter(Boolean).join('  '), details };
}

export function stepText(step: TimelineStep, previous: string, width: number): string {
  const { head, details } = partsOf(step, previous, width);
  return [head, ...details.map((line) => `    ${line}`)].map((line) => `${visible(line)}\n`).join('');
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

/** Why a release stands out, the worst first. */
const ALARMS: ((step: TimelineStep) => unknown)[] = [
  ({ error }) => error !== null,
  ...LEVELS.filter((level) => level !== 'low').map(
    (level) => (step: TimelineStep) => step.figures?.findings.some((finding) => finding.level === level),
  ),
  ({ fixes }) => fixes?.length,
  ({ yanked }) => yanked !== null,
  ({ figures }) => figures?.breaking,
];

/** `steps` are those of `total` releases that passed the filters. */
export function logBrief(title: string, steps: TimelineStep[], total: number, commandWith: CommandWith): string {
  const rankOf = (step: TimelineStep) => ALARMS.findIndex((holds) => holds(step));
  const urgent = steps.filter((step) => rankOf(step) >= 0).toSorted((a, b) => rankOf(a) - rankOf(b));
  const partOf = (name: string, own: TimelineStep[], weight: number) => ({
    title: `${name}: ${formatCount(own.length)}`,
    items: own.map((step) => partsOf(step, null, 0)).map(({ head, details }) => briefItem(head, details)),
    weight,
  });
  const count = `${plural(total, 'release')}${steps.length < total ? `, ${formatCount(steps.length)} matching` : ''}.`;
  const parts = [
    partOf('Releases that stand out', urgent, 4),
    partOf(
      urgent.length > 0 ? 'Other releases' : 'Releases',
      steps.filter((step) => rankOf(step) < 0),
      1,
    ),
  ];
  const isCut = steps.some((step) => partsOf(step, null, 0).details.length > BRIEF_DETAILS);
  const omitted = isCut ? [{ what: 'further details of a release' }] : [];
  return briefOf({ opening: [title, count, ...generalGaps(steps)], parts, omitted }, commandWith);
}
