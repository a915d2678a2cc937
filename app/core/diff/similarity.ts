import { type Entry, bytesOf } from '../archive/entry';
import { looksBinary } from './lines';

/** For each different piece of a file: its hash, then how many of the file's bytes lie in such pieces. */
type Fingerprint = Int32Array;

/** A table by hash stays small, and a chance collision only nudges a score. */
const HASH_BITS = 22;
const PIECE_BYTES = 64;
/** Steps of the search for similar files: a few seconds. */
const BUDGET = 500_000_000;
const CANDIDATES_KEPT = 4;

/** As in git, a piece ends at a line feed or after 64 bytes, and the CR of a text's CRLF is ignored. `tally` is all zeros, and is left so. */
function fingerprint(entry: Entry, tally: Int32Array): Fingerprint {
  const bytes = bytesOf(entry);
  const isText = !looksBinary(bytes);
  const keys: number[] = [];
  let hash = 0;
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at]!;
    if (byte === 0x0d && isText && bytes[at + 1] === 0x0a) continue;
    hash = Math.imul(hash ^ byte, 0x01000193);
    if (++length < PIECE_BYTES && byte !== 0x0a && at + 1 < bytes.length) continue;
    const key = hash >>> (32 - HASH_BITS);
    if (tally[key] === 0) keys.push(key);
    tally[key]! += length;
    hash = length = 0;
  }
  const pieces = new Int32Array(2 * keys.length);
  keys.forEach((key, at) => {
    pieces[2 * at] = key;
    pieces[2 * at + 1] = tally[key]!;
    tally[key] = 0;
  });
  return pieces;
}

/**
 * For each piece, the files that have it. Those of the piece numbered `numbers[hash]` stand in `owners` from its own
 * `ends` back to that of the number before: a file's index, then its bytes, and so on. Number 0 has none.
 */
function ownersOf(prints: Fingerprint[], numbers: Int32Array) {
  const total = prints.reduce((sum, { length }) => sum + length, 0);
  const ends = new Int32Array(total / 2 + 2);
  let count = 0;
  for (const pieces of prints)
    for (let at = 0; at < pieces.length; at += 2) ends[(numbers[pieces[at]!] ||= ++count) + 1]! += 2;
  for (let number = 1; number <= count; number++) ends[number + 1]! += ends[number]!;
  const owners = new Int32Array(total);
  prints.forEach((pieces, index) => {
    for (let at = 0; at < pieces.length; at += 2) {
      const end = (ends[numbers[pieces[at]!]!]! += 2);
      owners[end - 2] = index;
      owners[end - 1] = pieces[at + 1]!;
    }
  });
  return { ends, owners };
}

export interface SimilarPair {
  old: Entry;
  new: Entry;
  /** Shared bytes over the larger size. */
  score: number;
}

/** Each takes 16 MB. A search leaves them empty, so that one pair of them serves many. */
export const emptyTables = () => ({ tally: new Int32Array(2 ** HASH_BITS), numbers: new Int32Array(2 ** HASH_BITS) });
type Tables = ReturnType<typeof emptyTables>;

/** Each new entry's best partners with at least `minimum` for a score. `complete` is false if the budget ran out. */
export function findSimilar(
  olds: Entry[],
  news: Entry[],
  minimum: number,
  { tally, numbers }: Tables,
): { matches: SimilarPair[]; complete: boolean } {
  const withinReach = (entries: Entry[], others: Entry[]) => {
    const smallest = others.reduce((size, other) => Math.min(size, other.size), Infinity);
    const largest = others.reduce((size, other) => Math.max(size, other.size), 0);
    return entries.filter(({ size }) => size >= smallest * minimum && size * minimum <= largest);
  };
  const sources = withinReach(olds, news);
  const prints = sources.map((source) => fingerprint(source, tally));
  const { ends, owners } = ownersOf(prints, numbers);

  const matches: SimilarPair[] = [];
  const shared = new Int32Array(sources.length);
  let [budget, complete] = [BUDGET, true];
  for (const entry of withinReach(news, sources)) {
    complete = (budget -= sources.length) >= 0;
    if (!complete) break;
    shared.fill(0);
    const pieces = fingerprint(entry, tally);
    for (let piece = 0; piece < pieces.length; piece += 2) {
      const number = numbers[pieces[piece]!]!;
      if (number === 0) continue;
      const start = ends[number - 1]!;
      const end = ends[number]!;
      budget -= end - start;
      for (let at = start; at < end; at += 2) shared[owners[at]!]! += Math.min(pieces[piece + 1]!, owners[at + 1]!);
    }
    const found: SimilarPair[] = [];
    sources.forEach((source, index) => {
      const score = shared[index]! / Math.max(source.size, entry.size);
      if (score >= minimum) found.push({ old: source, new: entry, score });
    });
    matches.push(...found.toSorted((a, b) => b.score - a.score).slice(0, CANDIDATES_KEPT));
  }
  for (const pieces of prints) for (let at = 0; at < pieces.length; at += 2) numbers[pieces[at]!] = 0;
  return { matches, complete };
}
