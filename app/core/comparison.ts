import { keepInflated, sameStream } from './archive/entry';
import { verifyEntries } from './archive/verify';
import { type Pair, classify, diffOf, entriesOfPair } from './diff/pair';
import { pairEntries } from './diff/pairing';
import { ecosystemOf } from '../ecosystems';
import { stepBetween } from '../ecosystems/versions';
import type { Step } from '../model/releases';
import type { Artifact } from '../model/artifact';
import { naming } from '../model/errors';
import { oncePer } from '../model/once';
import type { OnProgress } from '../model/progress';
import { type Degraded, type FilePair, SIDES, type Sides, type Totals } from '../model/report';
import { titleParts } from '../model/wording';
import { type Snapshot, alignRoot, closeArchive, enterOnlyFolder, readSnapshot, summarise } from './snapshot';

export interface Comparison extends Sides<Snapshot> {
  /** Every file that differs or moved, in the order of their paths. */
  pairs: Pair[];
  unchanged: Pair[];
  /** What was coarser than usual for the comparison as a whole. */
  degraded: Degraded[];
}

/** Reads both sides at once, unless the old one is read already. Release them with `closeSides`. */
export async function readSides(
  artifacts: Sides<Artifact>,
  onProgress?: OnProgress,
  readOld?: Snapshot,
): Promise<Sides<Snapshot>> {
  const results = await Promise.allSettled([
    readOld ?? readSnapshot(artifacts.old, onProgress),
    readSnapshot(artifacts.new, onProgress),
  ]);
  const snapshots = results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
  const [before, after] = snapshots;
  if (before && after)
    return {
      old: await enterOnlyFolder(alignRoot(before, after), after),
      new: await enterOnlyFolder(alignRoot(after, before), before),
    };
  if (before) closeArchive(before.archive);
  throw results.find((result) => result.status === 'rejected')!.reason;
}

export function closeSides(sides: Sides<Snapshot>): void {
  for (const side of SIDES) closeArchive(sides[side].archive);
}

/** True for two versions of one package of which the "old" is the later. */
export function isDowngrade(sides: Sides<Snapshot>): boolean {
  const [before, after] = [sides.old.identity, sides.new.identity];
  const onePackage = before.ecosystem === after.ecosystem && titleParts(summariesOf(sides)).name !== null;
  if (!onePackage || before.version === null || after.version === null) return false;
  return ecosystemOf(before.ecosystem)!.compareVersions(before.version, after.version) > 0;
}

/** Null unless the sides are of one ecosystem. */
export function stepOf(sides: Sides<Snapshot>): Step | null {
  const [before, after] = [sides.old.identity, sides.new.identity];
  return before.ecosystem === after.ecosystem
    ? stepBetween(ecosystemOf(after.ecosystem), before.version, after.version)
    : null;
}

export function summariesOf(sides: Sides<Snapshot>) {
  return { old: summarise(sides.old), new: summarise(sides.new) };
}

/** Checks every entry's CRC, off this thread. Nothing may be called complete before it resolves. */
export async function verifySides(sides: Sides<Snapshot>): Promise<void> {
  const unshared = [...sides.old.entries.values()].filter((entry) => {
    const twin = sides.new.entries.get(entry.path);
    return entry.deflated && !(twin && sameStream(entry, twin));
  });
  const entries = { old: unshared, new: sides.new.entries.values() };
  await Promise.all(SIDES.map((side) => naming(sides[side].artifact.label, () => verifyEntries(entries[side]))));
}

const byPath = (a: Pair, b: Pair) => (a.path < b.path ? -1 : 1);

/** Pairs the files of two sides. Their line diffs are computed on demand, by `diffOf`. */
export function pairSides(sides: Sides<Snapshot>): Comparison {
  const pairing = pairEntries(
    { old: sides.old.entries, new: sides.new.entries },
    { old: sides.old.identity.version, new: sides.new.identity.version },
  );
  const all = pairing.pairs.map((pair) => classify(pair)).toSorted(byPath);
  const reason = 'Too many files were added and removed to look for renames among them all.';
  return {
    old: sides.old,
    new: sides.new,
    pairs: all.filter((pair) => pair.status !== 'unchanged'),
    unchanged: all.filter((pair) => pair.status === 'unchanged'),
    degraded: pairing.complete ? [] : [{ path: null, stage: 'pair', reason }],
  };
}

/** For two contents that this build has compared before, and found to differ in `changed` alone. */
export function pairAsBefore(sides: Sides<Snapshot>, changed: FilePair[], degraded: Degraded[]): Comparison {
  const entriesAt = (before: string | null, after: string | null) => ({
    old: before === null ? null : sides.old.entries.get(before)!,
    new: after === null ? null : sides.new.entries.get(after)!,
  });
  const paths = new Set(changed.map(({ newPath }) => newPath));
  const others = [...sides.new.entries.keys()].filter((path) => !paths.has(path));
  return {
    ...sides,
    pairs: changed.map(({ oldPath, newPath }) => classify(entriesAt(oldPath, newPath))),
    unchanged: others.map((path) => classify(entriesAt(path, path), true)).toSorted(byPath),
    degraded: degraded.filter(({ stage }) => stage === 'pair'),
  };
}

/** Inflates the changed files, for work that reads them again and again. */
export const keepChangedFiles = oncePer(({ pairs }: Comparison) => keepInflated(pairs.flatMap(entriesOfPair)));

/** For work that comes before the sides are verified. If it fails on a corrupt entry, the error names the side. */
export async function orNameCorrupt<T>(sides: Sides<Snapshot>, work: () => T): Promise<T> {
  try {
    return work();
  } catch (error) {
    await verifySides(sides);
    throw error;
  }
}

/** Runs `work` while the sides are verified. A corrupt entry is reported as such, whichever of the two meets it first. */
export async function whileVerifying<T>(
  sides: Sides<Snapshot>,
  work: (verified: Promise<void>) => T | Promise<T>,
): Promise<T> {
  const verifying = verifySides(sides);
  const [verified, result] = await Promise.allSettled([verifying, (async () => work(verifying))()]);
  if (verified.status === 'rejected') throw verified.reason;
  if (result.status === 'rejected') throw result.reason;
  return result.value;
}

export interface ComparisonOptions {
  /** The work will analyse it. Its changed files are then inflated first, which checks them too. */
  analysed?: boolean;
}

function pairAndKeep(sides: Sides<Snapshot>): Comparison {
  const comparison = pairSides(sides);
  keepChangedFiles(comparison);
  return comparison;
}

/**
 * Reads and pairs two artifacts, hands the comparison to `work`, and then releases it.
 * Work that shows anything before it returns must await `verified` first.
 */
export async function withComparison<T>(
  artifacts: Sides<Artifact>,
  work: (comparison: Comparison, verified: Promise<void>) => T | Promise<T>,
  onProgress?: OnProgress,
  { analysed }: ComparisonOptions = {},
): Promise<T> {
  const sides = await readSides(artifacts, onProgress);
  try {
    const kept = analysed ? await orNameCorrupt(sides, () => pairAndKeep(sides)) : null;
    return await whileVerifying(sides, (verified) => work(kept ?? pairSides(sides), verified));
  } finally {
    closeSides(sides);
  }
}

/** For comparisons of which each starts where the last one ended, so that each version is read once. */
export function openSeries() {
  let last: Snapshot | undefined;
  function close(): void {
    if (last) closeArchive(last.archive);
    last = undefined;
  }
  async function compare<T>(artifacts: Sides<Artifact>, work: (comparison: Comparison) => T | Promise<T>): Promise<T> {
    // The root of an archive that is no package depends on what it is compared with.
    if (last?.artifact.path !== artifacts.old.path || last.identity.ecosystem === null) close();
    const readOld = last;
    last = undefined;
    const sides = await readSides(artifacts, undefined, readOld);
    last = sides.new;
    return whileVerifying(sides, () => work(pairSides(sides))).finally(() => closeArchive(sides.old.archive));
  }
  return { compare, close };
}

export function totalsOf(pairs: readonly Pair[]): Totals {
  const sum = (key: 'added' | 'removed') => pairs.reduce((lines, pair) => lines + diffOf(pair)[key], 0);
  return { files: pairs.length, added: sum('added'), removed: sum('removed') };
}

export function degradedOf(comparison: Comparison, pairs = comparison.pairs): Degraded[] {
  const diffs = pairs.flatMap((pair) => {
    const { degraded: reason, binary } = diffOf(pair);
    // A diff that is longer than it need be still has every changed line.
    return reason === null
      ? []
      : [{ path: pair.path, stage: 'diff', reason, ...(!binary && { status: 'done' as const }) }];
  });
  return [...comparison.degraded, ...diffs];
}
