// A queue in lanes: what needs a decision, what does not stand out, and what is decided.
import { attentionOf, standingFindings } from './attention';
import { groupedBy } from './multimap';
import { CHECKER_TITLES, brokenUses, placeInProject } from './project';
import { inReviewOrder, withFamilies } from './queue-order';
import { packageOfTypes } from './types-packages';
import { type Upgrade, decisionOf, isOfFile, isWaiting, doubtfulUseCount } from './upgrades';
import { formatCount, listed, plural } from './wording';

export const LANE_TITLES = {
  decision: 'Needs a decision',
  quiet: 'Nothing stands out',
  waiting: 'Still being checked',
  decided: 'Decided',
};
export type Lane = keyof typeof LANE_TITLES;
export const LANES = Object.keys(LANE_TITLES) as Lane[];

/** Its own reading may be done while the checker is not. */
export const isBeingChecked = (row: Upgrade) =>
  isWaiting(row) || (row.project !== null && row.project.checker === undefined);

/** Where a row belongs until it has a verdict. */
export function undecidedLaneOf(row: Upgrade): Lane {
  return attentionOf(row).length > 0 && !isWaiting(row) ? 'decision' : isBeingChecked(row) ? 'waiting' : 'quiet';
}

const seriesOf = (version: string | null) => /^v?(0\.\d+|\d+)/.exec(version ?? '')?.[1];

/** Equal for rows that need a decision for one cause: one step of a family of packages, one failure, or the same findings. */
function causeOf(row: Upgrade): unknown[] {
  const { name, error, step } = row;
  const reasons = attentionOf(row);
  if (error !== null) return ['error', error.replaceAll(name, '').replace(/^[^:]*:/, '')];
  if (step === 'major' && row.direct)
    return [/^@[^/]+|^[^-]+/.exec(packageOfTypes(name))?.[0], seriesOf(row.old), seriesOf(row.new)];
  const findings = standingFindings(row);
  const isShared =
    reasons.join() === 'finding' && findings.every(({ level, path }) => level !== 'high' && path === null);
  return isShared
    ? ['findings', findings.map(({ message }) => message)]
    : [name, row.old, row.new, row.lockfile, findings];
}

/** Rows that are decided together. The first is the most urgent, and names them. */
export type Bundle<Row> = [Row, ...Row[]];

/** `laneOf` may hold rows where they were. A package's row stands for the builds of it that have nothing to say. */
export function inLanes<Row extends Upgrade>(
  all: readonly Row[],
  laneOf = (row: Row): Lane => (decisionOf(row) ? 'decided' : undecidedLaneOf(row)),
  inOrder: (rows: Row[]) => Row[] = inReviewOrder,
): Record<Lane, Bundle<Row>[]> {
  const byLane = groupedBy(inOrder(withFamilies(all).shown), laneOf);
  const urgent = byLane.get('decision') ?? [];
  const causes = new Map(urgent.map((row) => [row, JSON.stringify([row.ecosystem, causeOf(row)])]));
  const owners = new Map(
    urgent.flatMap((row) => (packageOfTypes(row.name) === row.name && row.direct ? [[row.name, row] as const] : [])),
  );
  const ownerOf = (row: Row) => (row.name.startsWith('@types/') ? owners.get(packageOfTypes(row.name)) : undefined);
  const quiet = byLane.get('quiet') ?? [];
  const bundles = groupedBy([...urgent, ...quiet.filter(ownerOf)], (row) => causes.get(ownerOf(row) ?? row));
  const alone = (rows: Row[] = []) => rows.map((row): Bundle<Row> => [row]);
  const typesLast = (rows: Row[]) => rows.toSorted((a, b) => Number(Boolean(ownerOf(a))) - Number(Boolean(ownerOf(b))));
  return {
    decision: [...bundles.values()].map(typesLast) as Bundle<Row>[],
    quiet: alone(quiet.filter((row) => !ownerOf(row))),
    waiting: alone(byLane.get('waiting')),
    decided: alone(byLane.get('decided')),
  };
}

/** `with @types/react`, or `with 3 more`. Empty for a row that stands alone. */
export function companyText([, ...others]: Bundle<Upgrade>): string {
  return others.length === 0
    ? ''
    : `with ${others.length === 1 ? others[0]!.name : `${formatCount(others.length)} more`}`;
}

/** "142 packages change. 2 break your code in 8 places. 3 advisories are fixed. 9 need a decision." */
export function queueAnswer(rows: readonly Upgrade[]): string {
  const counted = (count: number, one: string, several: string) => (count > 0 ? [plural(count, one, several)] : []);
  const packages = rows.filter((row) => !isOfFile(row));
  const broken = rows.map(({ project }) => (project ? brokenUses(project) : [])).filter(({ length }) => length > 0);
  const places = plural(new Set(broken.flat().map(placeInProject)).size, 'place');
  const advisories = (wanted: string) =>
    new Set(rows.flatMap((row) => (row.advisories ?? []).flatMap(({ id, status }) => (status === wanted ? id : []))))
      .size;
  const lanes = inLanes(rows);
  const builds = rows.length - Object.values(lanes).flat(2).length;
  const [open, waiting] = [lanes.decision.flat().length, lanes.waiting.length];
  const rejected = lanes.decided.filter(([row]) => decisionOf(row) === 'rejected').length;
  return [
    ...counted(
      packages.length,
      'package changes',
      `packages change${builds > 0 ? `, ${formatCount(builds)} of them as a platform's build of another` : ''}`,
    ),
    ...counted(rows.length - packages.length, 'other change affects the install', 'other changes affect the install'),
    ...counted(broken.length, `breaks your code in ${places}`, `break your code in ${places}`),
    ...counted(advisories('introduced'), 'advisory is introduced', 'advisories are introduced'),
    ...counted(advisories('fixed'), 'advisory is fixed', 'advisories are fixed'),
    ...counted(rejected, 'is rejected', 'are rejected'),
    ...counted(open, 'needs a decision', 'need a decision'),
    ...counted(waiting, 'is still being checked', 'are still being checked'),
    ...(open + waiting > 0
      ? []
      : [lanes.decided.length > 0 ? 'None is left that needs a decision' : 'None needs a decision']),
  ]
    .map((sentence) => `${sentence}.`)
    .join(' ');
}

/** What "nothing stands out" rests on for these rows, and what it leaves out. It never says safe. */
export function checkedSentences(rows: readonly Upgrade[]): string[] {
  const compared = rows.filter(({ totals }) => totals !== null);
  const kept = rows.filter((row) => row.new !== null);
  const checkers = [
    ...new Set(
      compared.flatMap(({ project }) =>
        project?.checker?.status === 'done' ? CHECKER_TITLES[project.checker.name!] : [],
      ),
    ),
  ];
  const searched = compared.filter(({ project }) => project?.searched);
  const doubts = searched.filter(doubtfulUseCount).length;
  const lows = rows.flatMap(({ findings }) => findings).filter(({ level }) => level === 'low').length;
  const lookedUp = kept.filter(({ advisories }) => advisories !== null).length;
  return [
    compared.length > 0 &&
      `Tare compared ${plural(compared.length, 'package')}, and has no medium or high finding in ${compared.length > 1 ? 'them' : 'it'}${lows > 0 ? ` (${formatCount(lows)} low)` : ''}.`,
    searched.length > 0
      ? `${checkers.length > 0 ? listed(checkers) : "Tare's own reading"} found no break in your code${doubts > 0 ? `, but ${plural(doubts, 'package')} may break it` : ''}.`
      : compared.some((row) => row.old !== null) && 'Your code was not checked.',
    kept.length > 0 &&
      (lookedUp > 0
        ? `None of the ${formatCount(lookedUp)} that were looked up introduces an advisory.`
        : 'Advisories were not checked.'),
    rows.length > kept.length && `${plural(rows.length - kept.length, 'package is', 'packages are')} removed.`,
    kept.length > compared.length && `${plural(kept.length - compared.length, 'has', 'have')} nothing to compare.`,
  ].filter((sentence) => typeof sentence === 'string');
}
