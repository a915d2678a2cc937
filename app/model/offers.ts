// The newer versions that a project could take. Each is a row of a queue, with an offer that says how it would be taken.
import { type AdvisoryFacts, fixText, gradeText } from './advisories';
import { attentionOf } from './attention';
import type { Check } from './checks';
import { groupedBy } from './multimap';
import { type Upgrade, brokenUseCount, isMajor, isWaiting, doubtfulUseCount } from './upgrades';
import { formatCount, listed, listedFew, plural } from './wording';

export const TIER_WORDS = { range: 'newest in range', major: 'newest of its major version', latest: 'latest' };
export type Tier = keyof typeof TIER_WORDS;

/** Where a project asks for a dependency. */
export interface Asker {
  /** The manifest's folder, from that of the lockfile. */
  folder: string;
  range: string;
  /** The name that the project gives it, where that is another. */
  as?: string | undefined;
}

export interface Offer {
  /** What this version is the newest of. */
  tiers: Tier[];
  /** No manifest has to change for it. */
  inRange: boolean;
  askers: Asker[];
  /** The usual name of the lockfile or manifest, which tells the package manager. Yarn 1 has a name of its own. */
  client: string;
  /** The id of the row that leads those which can only move together with this one. It may be its own. */
  choice: number;
  /** The ids of all other rows that have to be taken for it. */
  needs: number[];
  /** The advisories of other locked packages that it does away with. */
  lifts: { id: string; name: string }[];
  /** `cleared` where a checker has read the project's uses of it, whatever it found. */
  checker: 'waiting' | 'cleared' | 'silent';
}

export type Candidate = Upgrade & { id: number; offer: Offer };

export const isCandidate = <Row extends Upgrade>(row: Row): row is Row & Candidate =>
  (row as Partial<Candidate>).offer !== undefined;

/** A locked package, direct or not, that has an open advisory. */
export interface Exposure {
  ecosystem: string;
  name: string;
  version: string;
  lockfile: string;
  direct: boolean | null;
  via: string[] | null;
  advisories: (AdvisoryFacts & {
    /** The direct upgrades that together do away with it. Empty where none is known to. */
    liftedBy: { name: string; version: string }[];
    /** The ranges that ask for the package allow its fix already. Null where Tare cannot tell. */
    isFixInRange: boolean | null;
  })[];
}

/** What is known of a project beside its candidates. */
export interface Survey {
  /** How many direct dependencies the registries answered for. */
  dependencies: number;
  /** Null until advisories are looked up. */
  exposed: Exposure[] | null;
  advisories: Check | null;
}

export const OFFER_LANE_TITLES = {
  fixes: 'Fixes an advisory',
  free: 'No break found',
  work: 'Needs work',
  doubt: 'Needs a look',
  unchecked: 'Not checked against your code',
};
export type OfferLane = keyof typeof OFFER_LANE_TITLES;

export const OFFER_LANE_SENTENCES: Record<OfferLane, string> = {
  fixes: 'Each of these does away with an advisory, of its own or of a package that it brings.',
  free: 'Tare looked for what each of these would break in your code, and found nothing. It ran none of your tests.',
  work: 'Each of these breaks your code, or is shut out by a peer range. The least work comes first.',
  doubt:
    'Each of these may break your code, has a medium or high finding, introduces an advisory, or could not be checked in full.',
  unchecked: 'Tare compared these, but cannot tell what they would do to your code.',
};

export const fixedCount = (row: Upgrade) =>
  (row.advisories ?? []).filter(({ status }) => status === 'fixed').length +
  (isCandidate(row) ? row.offer.lifts.length : 0);

export const isShutOut = ({ findings }: Upgrade) => findings.some(({ rule }) => rule === 'peer-range');

const isDoubtful = (row: Upgrade) =>
  attentionOf(row).some((reason) => reason !== 'major' && reason !== 'breaks') || doubtfulUseCount(row) > 0;

/** Says so if a row that a choice needs has something against it. */
export function neededDoubtText(needed: readonly Upgrade[]): string {
  const names = needed.filter(isDoubtful).map(({ name, new: version }) => `${name} ${version}`);
  return names.length > 0 ? `${listed(names)} ${names.length > 1 ? 'need' : 'needs'} a look.` : '';
}

/** Where the rows of one choice belong until they have a verdict. `all` is by id. */
function offerLaneOf(rows: readonly Candidate[], all: readonly Candidate[]): OfferLane | 'waiting' {
  const isOpen = (row: Candidate) => row.offer.checker === 'waiting' || (isWaiting(row) && !isCleared(row));
  const isCleared = ({ offer, project }: Candidate) => offer.checker === 'cleared' || Boolean(project?.searched);
  if (rows.some((row) => fixedCount(row) > 0)) return 'fixes';
  if (rows.some(({ offer }) => offer.checker === 'waiting')) return 'waiting';
  if (rows.some((row) => brokenUseCount(row) > 0 || isShutOut(row))) return 'work';
  if (withNeeds(rows, all).some(isDoubtful)) return 'doubt';
  return rows.some(isOpen) ? 'waiting' : rows.every(isCleared) ? 'free' : 'unchecked';
}

export type Choice<Row> = [Row, ...Row[]];

/** The rows that move together, with the one that leads first. */
export function choicesAmong<Row extends Candidate>(rows: readonly Row[]): Choice<Row>[] {
  const leadsFirst = (a: Row, b: Row) => Number(b.offer.choice === b.id) - Number(a.offer.choice === a.id);
  return [...groupedBy(rows, ({ offer }) => offer.choice).values()].map(
    (own) => own.toSorted(leadsFirst) as Choice<Row>,
  );
}

/** The least work first. Among equals the order is that of the names, so that a comparison which ends moves nothing. */
export function inOfferOrder<Row extends Candidate>(choices: readonly Choice<Row>[]): Choice<Row>[] {
  const weightsOf = (rows: Choice<Row>) => [
    Number(rows.some(isShutOut)),
    rows.reduce((sum, row) => sum + brokenUseCount(row), 0),
    Number(rows.some(isMajor)),
    rows[0].id,
  ];
  return choices
    .map((rows) => ({ rows, weights: weightsOf(rows) }))
    .toSorted((a, b) => a.weights.map((weight, at) => weight - b.weights[at]!).find(Boolean) ?? 0)
    .map(({ rows }) => rows);
}

/** `rows` is by id. */
export const choicesByLane = <Row extends Candidate>(rows: readonly Row[]) =>
  groupedBy(inOfferOrder(choicesAmong(rows)), (own) => offerLaneOf(own, rows));

const dependencyOf = ({ lockfile, name, old }: Upgrade) => `${lockfile} ${name} ${old}`;

/** The chosen rows with all that they need. Of two versions of one dependency, the later stands. `all` is by id. */
export function withNeeds<Row extends Candidate>(chosen: readonly Row[], all: readonly Row[]): Row[] {
  const rows = chosen.flatMap((row) => [row, ...row.offer.needs.map((id) => all[id]!)]);
  return [...groupedBy(rows, dependencyOf).values()].map((own) => own.reduce((a, b) => (b.id > a.id ? b : a)));
}

/** Those that can be taken with no change to a manifest. */
export const inRangeAmong = <Row extends Candidate>(rows: readonly Row[], all: readonly Row[]) =>
  rows.filter((row) => withNeeds([row], all).every(({ offer }) => offer.inRange));

/** `newest in range, latest` */
export function tiersText({ tiers }: Offer): string {
  return tiers.flatMap((tier) => (tier === 'major' && tiers.length > 1 ? [] : TIER_WORDS[tier])).join(', ');
}

/** "31 of 60 direct dependencies have a newer version. 2 upgrades fix an advisory, 24 have no break found, and 5 need work." */
export function offersAnswer(rows: readonly Candidate[], { dependencies, exposed }: Survey, afterFirst = ' '): string {
  const [behind, lanes] = [new Set(rows.map(dependencyOf)).size, choicesByLane(rows)];
  const all = plural(dependencies, 'direct dependency', 'direct dependencies');
  const verbs = {
    fixes: ['fixes an advisory', 'fix an advisory'],
    free: ['has no break found', 'have no break found'],
    work: ['needs work', 'need work'],
    doubt: ['needs a look', 'need a look'],
    unchecked: ['was not checked against your code', 'were not checked against your code'],
    waiting: ['is still being checked', 'are still being checked'],
  };
  const parts = Object.entries(verbs)
    .map(([lane, words]) => ({ count: lanes.get(lane as OfferLane)?.length ?? 0, words }))
    .filter(({ count }) => count > 0)
    .map(({ count, words }, at) => `${at > 0 ? formatCount(count) : plural(count, 'upgrade')} ${words[+(count > 1)]}`);
  return [
    dependencies === 0
      ? 'No direct dependency was looked up'
      : behind === 0
        ? `No newer version was found for ${all}`
        : `${formatCount(behind)} of ${all} ${behind === 1 ? 'has' : 'have'} a newer version`,
    listed(parts),
    exposed?.length && `${plural(exposed.length, 'locked package has', 'locked packages have')} an open advisory`,
  ]
    .flatMap((sentence) => (sentence ? `${sentence}.` : []))
    .join(' ')
    .replace('. ', `.${afterFirst}`);
}

/** `minimist 1.2.5, via mkdirp` */
export const exposureTitle = ({ name, version, direct, via }: Exposure) =>
  `${name} ${version}${!direct && via?.length ? `, via ${listedFew(via)}` : ''}`;

export function remedyText({ liftedBy, isFixInRange, fixedIn }: Exposure['advisories'][number]): string {
  if (liftedBy.length > 0) return `Lifted by ${listed(liftedBy.map(({ name, version }) => `${name} ${version}`))}.`;
  if (isFixInRange) return 'Its ranges allow the fix, so updating it in the lockfile lifts it.';
  return fixedIn === null ? '' : `No direct upgrade ${isFixInRange === null ? 'is known to lift' : 'lifts'} it.`;
}

/** `GHSA-… (high, fixed in 1.2.6): Its summary` */
export function exposureText(advisory: Exposure['advisories'][number]): string {
  const facts = [gradeText(advisory), fixText({ ...advisory, status: 'open' })].filter(Boolean).join(', ');
  return `${advisory.id} (${facts})${advisory.summary && `: ${advisory.summary}`}`;
}

/** How the look-up for the locked packages ended, where their list does not say it. */
export function exposureRemark({ exposed, advisories }: Survey): string {
  if (!advisories) return 'Advisories are being looked up.';
  const isClean = exposed?.length === 0 && advisories.status === 'done';
  return [isClean && 'No locked package has an open advisory.', advisories.reason].filter(Boolean).join(' ');
}
