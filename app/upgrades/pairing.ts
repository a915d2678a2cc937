import type { Finding } from '../model/insights';
import type { Sides } from '../model/report';
import { newVersionFindings, sameVersionFindings } from './lock-findings';
import type { Sourced } from './places';

export interface LockChange extends Sides<Sourced | null> {
  findings: Finding[];
  isSameVersion: boolean;
}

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
  const candidates = entries.old
    .flatMap((old) =>
      entries.new.map((next) => ({ old, new: next, apart: distance(old.version, next.version, order) })),
    )
    .toSorted((a, b) => a.apart.map((part, at) => part - b.apart[at]!).find(Boolean) ?? 0);
  const taken = new Set<Sourced>();
  const pairs = candidates.filter(
    (pair) => !taken.has(pair.old) && !taken.has(pair.new) && taken.add(pair.old).add(pair.new),
  );
  return [
    ...pairs.map((pair) => ({ old: pair.old, new: pair.new })),
    ...entries.new.filter((each) => !taken.has(each)).map((each) => ({ old: null, new: each })),
    ...entries.old.filter((each) => !taken.has(each)).map((each) => ({ old: each, new: null })),
  ];
}

/** What became of the entries of one package, which may be locked at several versions. */
export function lockChangesOf(entries: Sides<Sourced[]>, order: Order, expectsHashes: boolean): LockChange[] {
  // For Python and Ruby, 1.0 is 1.0.0.
  const isSame = (a: Sourced, b: Sourced) =>
    a.version === b.version ||
    (/^[\d.]+ [\d.]+$/.test(`${a.version} ${b.version}`) && order(a.version, b.version) === 0);
  // One version may stand twice: bundled and not, or with and without a hash. Only one that differs needs its own row.
  const unmatched = (own: Sourced[], others: Sourced[]) =>
    own
      .filter((each) => !others.some((other) => isSame(each, other)))
      .toSorted(
        (a, b) =>
          Number(a.source.kind === 'bundled') - Number(b.source.kind === 'bundled') ||
          b.hashes.length - a.hashes.length,
      )
      .filter((each, at, all) => !all.slice(0, at).some((twin) => isSame(each, twin) && repeats(twin, each)));
  const repeats = (first: Sourced, second: Sourced) =>
    second.source.kind === 'bundled' || sameVersionFindings(first, second, false).length === 0;

  const kept = entries.new.flatMap((next): LockChange[] => {
    const twins = entries.old.filter((old) => isSame(old, next));
    const [closest] = twins
      .map((old) => ({ old, new: next, findings: sameVersionFindings(old, next, expectsHashes), isSameVersion: true }))
      .toSorted((a, b) => a.findings.length - b.findings.length);
    // A bundled copy is a part of its parent, whose own row shows it.
    return closest && closest.findings.length > 0 && next.source.kind !== 'bundled' ? [closest] : [];
  });
  const moved = byNearness(
    { old: unmatched(entries.old, entries.new), new: unmatched(entries.new, entries.old) },
    order,
  );
  return [
    ...kept,
    ...moved.map((pair) => ({
      ...pair,
      findings: pair.new ? newVersionFindings(pair.old, pair.new) : [],
      isSameVersion: false,
    })),
  ];
}
