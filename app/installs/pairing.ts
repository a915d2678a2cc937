import { ecosystemOf } from '../ecosystems';
import { groupedBy } from '../model/multimap';
import type { Finding } from '../model/insights';
import type { Side, Sides } from '../model/report';
import { newVersionFindings, sameVersionFindings } from './lock-findings';
import { type Sourced, isSamePlace } from './places';

export interface LockChange extends Sides<Sourced | null> {
  findings: Finding[];
  isSameVersion: boolean;
  /** For an added copy: the version in the old lockfile that is nearest to it. */
  nearest?: Sourced | undefined;
}

/** How many entries of a package each one is weighed against. Real lockfiles have fewer. */
const MAX_CANDIDATES = 24;

type Order = (a: string, b: string) => number;

/** Versions are nearer the more leading numbers they share, then if the step is forward, then the shorter it is. */
function distance(before: string, after: string, order: Order): number[] {
  const [from, to] = [before, after].map((version) => (version.match(/\d+/g) ?? []).map(Number)) as [
    number[],
    number[],
  ];
  const differing = from.findIndex((part, at) => part !== to[at]);
  const shared = differing < 0 ? from.length : differing;
  return [-shared, Number(order(before, after) > 0), Math.abs((from[shared] ?? 0) - (to[shared] ?? 0))];
}

function byNearness(entries: Sides<Sourced[]>, order: Order): Sides<Sourced | null>[] {
  const sorted = (side: Sourced[]) => side.toSorted((a, b) => order(a.version, b.version));
  const [olds, news] = [sorted(entries.old), sorted(entries.new)];
  let at = 0;
  const candidates = olds
    .flatMap((old) => {
      while (at < news.length && order(news[at]!.version, old.version) < 0) at++;
      return news
        .slice(Math.max(0, at - MAX_CANDIDATES / 2), at + MAX_CANDIDATES / 2)
        .map((next) => ({ old, new: next, apart: distance(old.version, next.version, order) }));
    })
    .toSorted((a, b) => a.apart.map((part, index) => part - b.apart[index]!).find(Boolean) ?? 0);
  const taken = new Set<Sourced>();
  const pairs = candidates.filter(
    (pair) => !taken.has(pair.old) && !taken.has(pair.new) && taken.add(pair.old).add(pair.new),
  );
  const [oldRest, newRest] = [olds.filter((each) => !taken.has(each)), news.filter((each) => !taken.has(each))];
  return [
    ...pairs.map((pair) => ({ old: pair.old, new: pair.new })),
    ...newRest.map((each, index) => ({ old: oldRest[index] ?? null, new: each })),
    ...oldRest.slice(newRest.length).map((each) => ({ old: each, new: null })),
  ];
}

/** A module that moved may keep its version. */
const versionKey = ({ ecosystem, name, version }: Sourced) =>
  `${name} ${ecosystemOf(ecosystem)?.versionKey?.(version) ?? version}`;

/** One version may stand twice: bundled and not, or with and without a hash. Only one that differs needs its own row. */
function distinct(copies: Sourced[]): Sourced[] {
  const isBundled = ({ source }: Sourced) => source.kind === 'bundled';
  const repeats = (first: Sourced, second: Sourced) =>
    isBundled(second) || sameVersionFindings(first, second, false).length === 0;
  return copies
    .toSorted((a, b) => Number(isBundled(a)) - Number(isBundled(b)) || b.hashes.length - a.hashes.length)
    .filter((each, at, all) => !all.slice(0, Math.min(at, MAX_CANDIDATES)).some((twin) => repeats(twin, each)));
}

/** The steps that the project's own code takes. Either version may stay locked for another package. */
function ownSteps(versions: Sides<Map<string, Sourced[]>>, order: Order): Sides<Sourced | null>[] {
  const isDirect = ({ direct }: Sourced) => direct;
  const directOnlyIn = (side: Side, other: Side) =>
    [...versions[side]].flatMap(([version, copies]) => {
      if (!copies.some(isDirect) || versions[other].get(version)?.some(isDirect)) return [];
      const listed = distinct(copies);
      return listed.find(isDirect) ?? listed[0]!;
    });
  const steps = byNearness({ old: directOnlyIn('old', 'new'), new: directOnlyIn('new', 'old') }, order);
  return steps.filter((step) => step.old && step.new);
}

/** What became of the entries of one package, which may be locked at several versions. `ofMembers` are the steps that members take. */
export function lockChangesOf(
  entries: Sides<Sourced[]>,
  order: Order,
  expectsHashes: boolean,
  ofMembers: Sides<string>[],
): LockChange[] {
  const [olds, news] = [groupedBy(entries.old, versionKey), groupedBy(entries.new, versionKey)];
  const copyOf = (side: Side, version: string) =>
    distinct(entries[side].filter((each) => each.version === version)).toSorted(
      (a, b) => Number(b.direct) - Number(a.direct),
    )[0]!;
  const taken = [...new Map(ofMembers.map((step) => [`${step.old} ${step.new}`, step])).values()];
  const isTaken = (step: Sides<Sourced | null>) =>
    taken.some((each) => each.old === step.old!.version || each.new === step.new!.version);
  const steps = [
    ...taken.map((step) => ({ old: copyOf('old', step.old), new: copyOf('new', step.new) })),
    ...ownSteps({ old: olds, new: news }, order).filter((step) => !isTaken(step)),
  ];
  const paired = new Set(steps.flatMap((step) => [step.old, step.new]));
  const unmatched = (own: typeof olds, others: typeof olds) =>
    [...own]
      .flatMap(([version, copies]) => (others.has(version) ? [] : distinct(copies)))
      .filter((each) => !paired.has(each));
  const contentOf = ({ name, version, source, pinned, hashes, patch }: Sourced) =>
    JSON.stringify([name, version, source, pinned, hashes, patch]);
  const unchanged = new Set(entries.old.map(contentOf));

  const kept = entries.new.flatMap((next): LockChange[] => {
    // A bundled copy is a part of its parent, whose own row shows it.
    if (unchanged.has(contentOf(next)) || next.source.kind === 'bundled') return [];
    const [closest] = (olds.get(versionKey(next)) ?? [])
      .slice(0, MAX_CANDIDATES)
      .map((old) => ({ old, new: next, findings: sameVersionFindings(old, next, expectsHashes), isSameVersion: true }))
      .toSorted((a, b) => a.findings.length - b.findings.length);
    return closest && closest.findings.length > 0 ? [closest] : [];
  });
  const moved = byNearness({ old: unmatched(olds, news), new: unmatched(news, olds) }, order);
  const known = entries.old.filter(({ isConfigured }) => isConfigured).slice(0, MAX_CANDIDATES);
  const nearestTo = (added: Sourced) =>
    byNearness({ old: known.filter((each) => isSamePlace(each, added)), new: [added] }, order).find((pair) => pair.new)!
      .old ?? undefined;
  const changes = [...steps, ...moved].map((pair) => ({
    ...pair,
    findings: pair.new ? newVersionFindings(pair.old, pair.new) : [],
    nearest: pair.old ? undefined : nearestTo(pair.new!),
    isSameVersion: false,
  }));
  return [...kept, ...changes];
}
