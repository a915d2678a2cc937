// Which records affect a version, and what an upgrade does to them.
import type { Ecosystem } from '../ecosystems/ecosystem';
import {
  ADVISORY_STATUSES,
  type Advisory,
  type AdvisoryResult,
  type Affecting,
  type FixPlace,
  SEVERITIES,
  namesOf,
} from '../model/advisories';
import type { Sides } from '../model/report';
import { shortened } from '../model/shortened';
import type { OsvRecord, RangeEvent } from './record';

const BY_SEMVER = new Set(['npm', 'go', 'cargo']);

/** A range, an address or a commit has no place among the versions, and would count as the earliest. */
export const isMatchable = ({ id }: Ecosystem, version: string) =>
  (BY_SEMVER.has(id) ? /^v?\d+\.\d+\.\d+(?:[+-][\w.+-]+)?$/ : /^v?\d+(?:[.!+-][\w.!+-]+|[a-z]{1,4}\d*)?$/).test(
    version,
  );

/** Records write SemVer's `1.2.0` as `1.2` too, and a local build such as `2.5.1+cpu` is its release. */
function comparable({ id }: Ecosystem, version: string): string {
  if (id === 'pypi') return version.replace(/\+.*/, '');
  if (!BY_SEMVER.has(id)) return version;
  return version
    .replace(/^v|\+.*/g, '')
    .replace(/^\d+(\.\d+)?(?=-|$)/, (start, minor) => start + (minor ? '.0' : '.0.0'));
}

const orderIn = (ecosystem: Ecosystem) => (a: string, b: string) =>
  ecosystem.compareVersions(comparable(ecosystem, a), comparable(ecosystem, b));

/** As OSV's schema evaluates a range. Events at one version keep the record's order. */
function isInRange(events: RangeEvent[], version: string, order: (a: string, b: string) => number): boolean {
  const limits = events.filter(([kind]) => kind === 'limit');
  if (limits.length > 0 && !limits.some(([, at]) => at === '*' || order(version, at) < 0)) return false;
  const isStart = ([kind, at]: RangeEvent) => kind === 'introduced' && at === '0';
  const passed = events.filter(
    (each) =>
      each[0] !== 'limit' && (isStart(each) || order(version, each[1]) >= (each[0] === 'last_affected' ? 1 : 0)),
  );
  const last = passed.toSorted((a, b) => Number(isStart(b)) - Number(isStart(a)) || order(a[1], b[1])).at(-1);
  return last?.[0] === 'introduced';
}

/** Records that share an id or an alias, directly or through others. */
function byAliases(records: OsvRecord[]): OsvRecord[][] {
  const groups = new Map<string, OsvRecord[]>();
  for (const record of records) {
    const joined = [...new Set([record.id, ...record.aliases].flatMap((name) => groups.get(name) ?? [])), record];
    for (const { id, aliases } of joined) for (const name of [id, ...aliases]) groups.set(name, joined);
  }
  return [...new Set(groups.values())];
}

/** The record that a group goes by: malware, then the ecosystem's own curated database, then GitHub's. */
const rankOf = ({ id }: OsvRecord) =>
  4 - [/^MAL-/, /^(?:GO|RUSTSEC)-/, /^GHSA-/, /^/].findIndex((each) => each.test(id));

const SUMMARY_LENGTH = 200;

/** For each version, the advisories that affect it. `key` is the package's. */
export function affectingEach(
  ecosystem: Ecosystem,
  key: string,
  records: readonly OsvRecord[],
  versions: readonly string[],
): Map<string, Affecting[]> {
  const order = orderIn(ecosystem);
  const spelling = (version: string) => (ecosystem.versionKey ?? String)(comparable(ecosystem, version)).toLowerCase();
  const ownIn = ({ affected }: OsvRecord) => affected.filter((each) => each.key === key);
  const affects = (record: OsvRecord, version: string) => {
    const spelt = spelling(version);
    return ownIn(record).some(
      (own) =>
        own.ranges.some((events) => isInRange(events, version, order)) ||
        own.versions.some((each) => spelling(each) === spelt),
    );
  };
  const relevant = records.filter((record) => !record.withdrawn && versions.some((each) => affects(record, each)));
  const found = new Map(versions.map((version) => [version, [] as Affecting[]]));
  for (const members of byAliases(relevant)) {
    const group = members.toSorted((a, b) => rankOf(b) - rankOf(a) || (a.id < b.id ? -1 : 1));
    const [{ id }, own] = [group[0]!, group.flatMap(ownIn)];
    const isAffected = (version: string) => group.some((record) => affects(record, version));
    const ends = own.flatMap(({ ranges }) => ranges.flat(1).flatMap(([kind, at]) => (kind === 'fixed' ? at : [])));
    const fixes = [...new Set(ends.map((each) => (ecosystem.id === 'go' ? each.replace(/^v?/, 'v') : each)))]
      .filter((each) => !isAffected(each))
      .toSorted(order);
    const facts = {
      id,
      aliases: [...new Set(group.flatMap((each) => [each.id, ...each.aliases]))]
        .filter((each) => each !== id)
        .toSorted(),
      summary: shortened(group.find(({ summary }) => summary.trim())?.summary ?? group[0]!.details, SUMMARY_LENGTH),
      severity: SEVERITIES.find((each) => group.some(({ severity }) => severity === each)) ?? null,
      malware: group.some(({ malware }) => malware),
      informational: own.find(({ informational }) => informational)?.informational ?? null,
      byNameAlone: false,
      clues: {
        symbols: own.flatMap(({ symbols }) => symbols),
        text: group.flatMap(({ summary, details }) => [summary, details]).join('\n\n'),
        links: group.flatMap(({ links }) => links),
      },
    };
    for (const version of versions.filter(isAffected)) {
      const later = fixes.filter((each) => order(each, version) > 0);
      found.get(version)!.push({ ...facts, fixes: later, fixedIn: later[0] ?? null });
    }
  }
  return found;
}

/** An advisory of an upgrade, with what leads to its fix. */
type Clued = Advisory & Pick<Affecting, 'clues'>;

export interface CluedResult extends AdvisoryResult {
  advisories: Clued[] | null;
}

/** Those that have a fix to look for. Malware is taken back, not fixed. */
export const soughtAmong = (advisories: Clued[] | null) =>
  (advisories ?? []).filter(({ status, malware }) => status === 'fixed' && !malware);

/** `places` are by the id of an advisory. */
export function withPlaces(
  { advisories, check }: CluedResult,
  places: ReadonlyMap<string, FixPlace[]> = new Map(),
): AdvisoryResult {
  return {
    check,
    advisories: advisories?.map(({ clues: _, ...each }) => ({ ...each, places: places.get(each.id) ?? [] })) ?? null,
  };
}

/** What a move from one version to another does. A side without the package has none. `to` is the new version. */
export function advisoriesBetween(
  ecosystem: Ecosystem,
  sides: Sides<readonly Affecting[]>,
  to: string | null,
): Clued[] {
  const [before, after] = [new Set(sides.old.flatMap(namesOf)), new Set(sides.new.flatMap(namesOf))];
  const isAmong = (names: Set<string>, each: Affecting) => namesOf(each).some((name) => names.has(name));
  const advisoryOf = ({ fixes, ...each }: Affecting, status: Advisory['status']): Clued => {
    // Where several lines of releases got the fix, the new version has it from the last of them.
    const reached = status === 'fixed' && to !== null ? fixes.findLast((at) => orderIn(ecosystem)(at, to) <= 0) : null;
    return { ...each, fixedIn: reached ?? each.fixedIn, status, places: [] };
  };
  const rank = ({ status, malware, severity }: Advisory) =>
    ADVISORY_STATUSES.indexOf(status) * 10 +
    (malware ? -1 : severity ? SEVERITIES.indexOf(severity) : SEVERITIES.length);
  return [
    ...sides.new.map((each) => advisoryOf(each, isAmong(before, each) ? 'open' : 'introduced')),
    ...sides.old.filter((each) => !isAmong(after, each)).map((each) => advisoryOf(each, 'fixed')),
  ].toSorted((a, b) => rank(a) - rank(b) || (a.id < b.id ? -1 : 1));
}
