// What is known against the two versions of a package. None of it is ever stored with an analysis or a queue.
import type { Check } from './checks';
import type { Finding } from './insights';
import type { ProjectImpact, ProjectPlace } from './project';
import type { Side } from './report';
import { formatCount, listed, plural } from './wording';

/** The worst first. */
export const SEVERITIES = ['critical', 'high', 'medium', 'low'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** In the order in which they are shown. */
export const ADVISORY_STATUSES = ['introduced', 'fixed', 'open'] as const;
export type AdvisoryStatus = (typeof ADVISORY_STATUSES)[number];

/** Changed lines that are most likely the fix. */
export interface FixPlace {
  side: Side;
  path: string;
  line: number;
  symbol: string | null;
  /** What points there, such as "the advisory names Parse". */
  basis: string[];
  /** Whether the project's code can reach it. Null without a project, and where Tare follows no calls. */
  reached: boolean | null;
  /** A use that leads there, where one is known. */
  reachedFrom: ProjectPlace | null;
}

/** All the records that share an alias, as one. */
export interface AdvisoryFacts {
  id: string;
  aliases: string[];
  summary: string;
  severity: Severity | null;
  /** For an open one, the first later version that fixes it. For a fixed one, the release that did. */
  fixedIn: string | null;
  malware: boolean;
  /** For a record that reports no vulnerability: its kind, such as `unmaintained`. */
  informational: string | null;
  /** The package did not come from its public registry, so it may only share the name. */
  byNameAlone: boolean;
}

/** What a record says that may lead to its fix. */
export interface Clues {
  /** As the record spells them. `scope` is a Go package's path. */
  symbols: { name: string; scope: string | null }[];
  text: string;
  links: string[];
}

/** An advisory that affects one version. */
export interface Affecting extends AdvisoryFacts {
  /** Each later version at which it ends, the earliest first. */
  fixes: string[];
  clues: Clues;
}

export interface Advisory extends AdvisoryFacts {
  status: AdvisoryStatus;
  /** The most likely first. Empty unless it is fixed, and where nothing points anywhere. */
  places: FixPlace[];
  /** An approval in the review file names it. */
  accepted?: true;
}

/** The advisories of an upgrade, and how their look-up ended. */
export interface AdvisoryResult {
  /** Null unless they were looked up. */
  advisories: Advisory[] | null;
  check: Check;
}

export const ADVISORIES_NOT_ASKED: AdvisoryResult = {
  advisories: null,
  check: { name: 'advisories', status: 'not-asked', reason: 'Advisories were not checked.' },
};

export const namesOf = ({ id, aliases }: AdvisoryFacts) => [id, ...aliases];

const MALWARE = 'malware';

export function malwareFindings(advisories: readonly Advisory[] | null): Finding[] {
  return (advisories ?? [])
    .filter(({ malware, status }) => malware && status !== 'fixed')
    .map(({ id, byNameAlone }) => ({
      rule: MALWARE,
      level: 'high',
      message: `This version is listed as malware (${id}).`,
      advice: byNameAlone ? NAMESAKE_NOTE : 'Do not install it. If it has run anywhere, replace the secrets there.',
      side: 'new',
      path: null,
      line: null,
    }));
}

interface WithAdvisories {
  advisories: Advisory[] | null;
  findings: Finding[];
  checks: Check[];
}

/** A row or a release with these advisories, their check and their findings, in the place of any that it had. */
export function withAdvisories<Row extends WithAdvisories>(row: Row, { advisories, check }: AdvisoryResult): Row {
  const checks = row.checks.filter(({ name }) => name !== check.name);
  return {
    ...row,
    advisories,
    findings: [...malwareFindings(advisories), ...row.findings.filter(({ rule }) => rule !== MALWARE)],
    // A row that was never compared lists no check that was not made.
    checks: checks.length === 0 && check.status === 'not-asked' ? [] : [...checks, check],
  };
}

/** What `--fail-on vulnerable` fails on. That a package is no longer maintained is no vulnerability. */
export const isVulnerable = ({ status, malware, informational }: Advisory) =>
  malware ? status !== 'fixed' : status === 'introduced' && (informational === null || informational === 'unsound');

export const NAMESAKE_NOTE =
  'The package did not come from its public registry, and a private package may only share the name.';

/** "fixed in 1.2.3", or "no fix is known" */
export function fixText({ status, fixedIn }: Pick<Advisory, 'status' | 'fixedIn'>): string {
  return fixedIn === null ? (status === 'fixed' ? '' : 'no fix is known') : `fixed in ${fixedIn}`;
}

export const gradeText = ({ malware, informational, severity }: AdvisoryFacts) =>
  malware ? 'malware' : (informational ?? severity ?? '');

/** `introduced: GHSA-… (high, fixed in 1.2.3): Its summary` */
export function advisoryText(advisory: Advisory): string {
  const { status, id, summary, accepted } = advisory;
  const facts = [gradeText(advisory), fixText(advisory), accepted && 'accepted'].filter(Boolean).join(', ');
  return `${status}: ${id}${facts && ` (${facts})`}${summary && `: ${summary}`}`;
}

/** "The advisory names Parse; 1.2.3 changed it." */
export function basisText({ basis }: FixPlace): string {
  const text = basis.join('; ');
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

/** A line to which no path was found may still run, so it is never called unaffected. */
export function fixReachText({ reached, reachedFrom }: FixPlace): string {
  if (reached === null) return '';
  if (!reached) return 'No path was found to it from your code.';
  return `Your code can reach it${reachedFrom ? `, from ${reachedFrom.path}:${reachedFrom.line}` : ''}.`;
}

/** "Fixes 2 advisories and introduces 1; 3 stay open." Empty where there are none. */
export function advisoriesSentence(advisories: readonly Advisory[]): string {
  const count = (wanted: AdvisoryStatus) => advisories.filter(({ status }) => status === wanted).length;
  const [fixed, introduced, open] = [count('fixed'), count('introduced'), count('open')];
  const named = (number: number, isFirst: boolean) =>
    isFirst ? plural(number, 'advisory', 'advisories') : formatCount(number);
  const moves = listed([
    ...(introduced > 0 ? [`introduces ${named(introduced, true)}`] : []),
    ...(fixed > 0 ? [`fixes ${named(fixed, introduced === 0)}`] : []),
  ]);
  const rest = open > 0 ? `${named(open, moves === '')} ${open === 1 ? 'stays' : 'stay'} open` : '';
  const text = [moves && `It ${moves}`, rest].filter(Boolean).join('; ');
  return text && `${text}.`;
}

/** One line for how the look-up ended, and what it found. */
export function lookUpText({ advisories, check }: AdvisoryResult): string {
  if (advisories === null)
    return check.status === 'not-asked' ? check.reason! : `Advisories were not checked: ${check.reason}`;
  return [advisoriesSentence(advisories) || 'No advisory was found.', check.reason].filter(Boolean).join(' ');
}

/** Each advisory as a line of text, with the place of its fix below it. */
export function advisoryLines(advisories: readonly Advisory[] | null): string[] {
  const placeLine = (place: FixPlace) =>
    `    most likely at ${place.path}:${place.line}${place.side === 'old' ? ' (old)' : ''}${place.symbol === null ? '' : `, in ${place.symbol}`}. ${basisText(place)} ${fixReachText(place)}`.trimEnd();
  return [
    ...(advisories ?? []).flatMap((each) => [advisoryText(each), ...each.places.slice(0, 1).map(placeLine)]),
    ...(advisories?.some(({ byNameAlone }) => byNameAlone) ? [NAMESAKE_NOTE] : []),
  ];
}

/** What a queue's rows come to, and each thing that is to be said of their look-ups once. */
export function queueAdvisoriesText(rows: readonly Pick<WithAdvisories, 'advisories' | 'checks'>[]): string {
  const checks = rows.flatMap((row) =>
    row.checks.filter(({ name, status }) => name === 'advisories' && status !== 'not-asked'),
  );
  if (checks.length === 0) return ADVISORIES_NOT_ASKED.check.reason!;
  const failed = checks.filter(({ status }) => status === 'failed');
  const reasonsOf = (some: Check[]) => [...new Set(some.flatMap(({ reason }) => reason ?? []))].slice(0, 3);
  const isFound = rows.some(({ advisories }) => advisories !== null);
  return [
    ...(isFound ? [advisoriesSentence(rows.flatMap((row) => row.advisories ?? [])) || 'No advisory was found.'] : []),
    ...reasonsOf(checks.filter(({ status }) => status === 'done' || status === 'partial')),
    ...(failed.length > 0
      ? [`Advisories were not checked for ${plural(failed.length, 'package')}:`, ...reasonsOf(failed)]
      : []),
  ].join(' ');
}

/** Says of each place whether the project's code can reach it. */
export function withReach(places: readonly FixPlace[], project: ProjectImpact | null | undefined): FixPlace[] {
  const lastPart = (name: string | null | undefined) => name?.split('.').at(-1);
  return places.map((place) => {
    if (!project?.reach) return place;
    const file = project.reach.files.find(({ routes }) => routes.some(({ to }) => to.path === place.path));
    const reached = file?.[place.side].some(({ start, end }) => start < place.line && place.line <= end) ?? false;
    const route = reached
      ? file!.routes.find(({ through }) => lastPart(through.at(-1)) === lastPart(place.symbol))
      : null;
    return { ...place, reached, reachedFrom: route?.from ?? null };
  });
}

export const reachedAdvisories = (advisories: readonly Advisory[] | null, project: ProjectImpact | null | undefined) =>
  advisories?.map((each) => ({ ...each, places: withReach(each.places, project) })) ?? null;
