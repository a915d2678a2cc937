import { type Entry, bytesOf } from '../archive/entry';
import { looksBinary } from './lines';

/** For each piece of a file, by hash, how many of the file's bytes lie in such pieces. */
type Fingerprint = Map<number, number>;

const PIECE_BYTES = 64;
/** Steps of the search for similar files: a few seconds. */
const BUDGET = 500_000_000;
const CANDIDATES_KEPT = 4;

/** As in git, a piece ends at a line feed or after 64 bytes, and the CR of a text's CRLF is ignored. */
function fingerprint(entry: Entry): Fingerprint {
  const bytes = bytesOf(entry);
  const isText = !looksBinary(bytes);
  const pieces: Fingerprint = new Map();
  let hash = 0;
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at]!;
    if (byte === 0x0d && isText && bytes[at + 1] === 0x0a) continue;
    hash = Math.imul(hash ^ byte, 0x01000193);
    if (++length < PIECE_BYTES && byte !== 0x0a && at + 1 < bytes.length) continue;
    // 22 bits keep the map of any one file small, and a chance collision only nudges a score.
    const key = hash >>> 10;
    pieces.set(key, (pieces.get(key) ?? 0) + length);
    hash = length = 0;
  }
  return pieces;
}

export interface SimilarPair {
  old: Entry;
  new: Entry;
  /** Shared bytes over the larger size. */
  score: number;
}

/** Each new entry's best partners with at least `minimum` for a score. `complete` is false if the budget ran out. */
export function findSimilar(
  olds: Entry[],
  news: Entry[],
  minimum: number,
): { matches: SimilarPair[]; complete: boolean } {
  const withinReach = (entries: Entry[], others: Entry[]) => {
    const smallest = others.reduce((size, other) => Math.min(size, other.size), Infinity);
    const largest = others.reduce((size, other) => Math.max(size, other.size), 0);
    return entries.filter(({ size }) => size >= smallest * minimum && size * minimum <= largest);
  };
  const sources = withinReach(olds, news);
  // For each piece, the sources that have it: a source's index, then its bytes, and so on.
  const owners = new Map<number, number[]>();
  sources.forEach((source, index) => {
    for (const [piece, bytes] of fingerprint(source)) {
      const list = owners.get(piece);
      if (list) list.push(index, bytes);
      else owners.set(piece, [index, bytes]);
    }
  });

  const matches: SimilarPair[] = [];
  const shared = new Int32Array(sources.length);
  let budget = BUDGET;
  for (const entry of withinReach(news, sources)) {
    if ((budget -= sources.length) < 0) return { matches, complete: false };
    shared.fill(0);
    for (const [piece, bytes] of fingerprint(entry)) {
      const list = owners.get(piece);
      if (!list) continue;
      budget -= list.length;
      for (let at = 0; at < list.length; at += 2) shared[list[at]!]! += Math.min(bytes, list[at + 1]!);
    }
    const found: SimilarPair[] = [];
    sources.forEach((source, index) => {
      const score = shared[index]! / Math.max(source.size, entry.size);
      if (score >= minimum) found.push({ old: source, new: entry, score });
    });
    matches.push(...found.toSorted((a, b) => b.score - a.score).slice(0, CANDIDATES_KEPT));
  }
  return { matches, complete: true };
}
