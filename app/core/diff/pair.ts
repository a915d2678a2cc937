import { readSpan } from '../archive/byte-store';
import { type Entry, bytesOf, modeOf, sameBytes } from '../archive/entry';
import type { Change } from '../../model/changes';
import { KIB, MAX_DIFF_LINES, MAX_WHOLE_FILE_BYTES } from '../../model/limits';
import type { Counts, FilePair, Sides } from '../../model/report';
import { formatBytes, formatCount } from '../../model/wording';
import { diffLines } from './line-diff';
import { type Lines, looksBinary, splitLines } from './lines';
import type { Paired } from './pairing';

/** An old and a new entry that stand for the same file. */
export interface Pair extends Paired {
  /** The new path, or the old one of a removed file. */
  path: string;
  status: FilePair['status'];
  sameBytes: boolean;
  /** Read it with `diffOf`. It is kept here so that it goes along when the pair is posted to another thread. */
  diff?: PairDiff;
}

export interface PairDiff extends Counts {
  changes: Change[];
  /** For each run of added lines: the byte of the new side at which it starts, and the one after its end. */
  addedSpans: number[];
  /** Why the diff is coarser than usual. */
  degraded: string | null;
}

/** A file whose executable bit cannot be known takes that of its counterpart. */
const withModeOf = (entry: Entry | null, other: Entry | null) =>
  entry?.modeUnknown && other?.executable ? { ...entry, executable: true } : entry;

/** `isKnownSame` spares the comparison of the bytes. */
export function classify(paired: Paired, isKnownSame = false): Pair {
  const [before, after] = [withModeOf(paired.old, paired.new), withModeOf(paired.new, paired.old)];
  const path = (after ?? before)!.path;
  if (!before || !after)
    return { old: before, new: after, path, status: after ? 'added' : 'removed', sameBytes: false };
  const same = isKnownSame || sameBytes(before, after);
  const unchanged = same && before.kind === after.kind && before.executable === after.executable;
  const status = before.path === path ? (unchanged ? 'unchanged' : 'changed') : 'renamed';
  return { old: before, new: after, path, status, sameBytes: same };
}

/** The sides that exist, the old one first. */
export const entriesOfPair = (pair: Paired): Entry[] => [pair.old, pair.new].filter((entry) => entry !== null);

/** The bytes of both sides. */
export const sizeOf = (pair: Paired): number => (pair.old?.size ?? 0) + (pair.new?.size ?? 0);

export function describePair(pair: Pair): FilePair {
  return {
    status: pair.status,
    oldPath: pair.old?.path ?? null,
    newPath: pair.new?.path ?? null,
    oldKind: pair.old?.kind ?? null,
    newKind: pair.new?.kind ?? null,
    oldMode: pair.old && modeOf(pair.old),
    newMode: pair.new && modeOf(pair.new),
    oldSize: pair.old?.size ?? null,
    newSize: pair.new?.size ?? null,
  };
}

/** Why a pair has no lines. `reason` is null for a file that is simply binary. */
interface NoLines {
  reason: string | null;
}

function readLines(entry: Entry | null): Lines | NoLines {
  if (entry && entry.size > MAX_WHOLE_FILE_BYTES) {
    const reason = `It is larger than ${formatBytes(MAX_WHOLE_FILE_BYTES)}, so it is compared as bytes.`;
    return { reason: looksBinary(readSpan(entry.span, 0, 8 * KIB)) ? null : reason };
  }
  const bytes = entry ? bytesOf(entry) : Buffer.alloc(0);
  if (looksBinary(bytes)) return { reason: null };
  const reason = `It has more than ${formatCount(MAX_DIFF_LINES)} lines, so it is compared as bytes.`;
  return splitLines(bytes, MAX_DIFF_LINES) ?? { reason };
}

/** Whoever diffs a pair usually wants its lines next. */
let recent: { pair: WeakRef<Pair>; lines: Sides<Lines> | NoLines } | undefined;

function readPair(pair: Pair): Sides<Lines> | NoLines {
  if (recent?.pair.deref() === pair) return recent.lines;
  const before = readLines(pair.old);
  const after = 'reason' in before || pair.sameBytes ? before : readLines(pair.new);
  const lines = 'reason' in before ? before : 'reason' in after ? after : { old: before, new: after };
  recent = { pair: new WeakRef(pair), lines };
  return lines;
}

/** Both sides' lines; a missing side has none. Null if the pair is compared as bytes. */
export function linesOf(pair: Pair): Sides<Lines> | null {
  const lines = readPair(pair);
  return 'reason' in lines ? null : lines;
}

/** A link's target and a file's text have nothing in common, even where their bytes do. */
export function changesType(pair: Pair): boolean {
  return pair.old !== null && pair.new !== null && (pair.old.kind === 'symlink') !== (pair.new.kind === 'symlink');
}

function computeDiff(pair: Pair): PairDiff {
  const lines = readPair(pair);
  if ('reason' in lines)
    return {
      changes: [],
      addedSpans: [],
      added: 0,
      removed: 0,
      binary: true,
      degraded: pair.sameBytes ? null : lines.reason,
    };
  const { changes, coarse } = changesType(pair)
    ? { changes: [{ oldStart: 0, oldEnd: lines.old.count, newStart: 0, newEnd: lines.new.count }], coarse: false }
    : diffLines(lines.old, lines.new);
  const degraded = coarse
    ? 'It changed too much for an exact search, so the diff may be longer than it need be.'
    : null;
  const diff: PairDiff = { changes, addedSpans: [], added: 0, removed: 0, binary: false, degraded };
  const { starts } = lines.new;
  for (const change of changes) {
    if (change.newStart < change.newEnd) diff.addedSpans.push(starts[change.newStart]!, starts[change.newEnd]!);
    diff.added += change.newEnd - change.newStart;
    diff.removed += change.oldEnd - change.oldStart;
  }
  return diff;
}

/** The one diff of a pair, which every count, patch and view draws. It is computed on first use. */
export function diffOf(pair: Pair): PairDiff {
  return (pair.diff ??= computeDiff(pair));
}
