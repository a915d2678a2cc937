import { type Pair, describePair } from '../diff/pair';
import type { Comparison } from '../engine/comparison';
import type { FileRow } from '../model/comparison-events';
import { TareError } from '../model/errors';

export function rowsOf(pairs: Pair[], firstId: number): FileRow[] {
  return pairs.map((pair, index) => ({ id: firstId + index, ...describePair(pair) }));
}

/** The pair behind a `FileRow`'s id. */
export function pairAt({ pairs, unchanged }: Comparison, id: number): Pair {
  const pair = pairs[id] ?? unchanged[id - pairs.length];
  if (!pair) throw new TareError('That file is not part of this comparison.');
  return pair;
}
