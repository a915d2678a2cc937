import { type Pair, describePair } from '../diff/pair';
import type { Comparison } from '../engine/comparison';
import type { FileRow } from '../model/comparison-events';
import { TareError } from '../model/errors';
import { oncePer } from '../model/once';

export function rowsOf(pairs: Pair[], firstId: number): FileRow[] {
  return pairs.map((pair, index) => ({ id: firstId + index, ...describePair(pair) }));
}

/** The files of the inner archives that have been opened. Their ids follow those of the unchanged files. */
export const innerPairsOf = oncePer((_: Comparison): Pair[] => []);

/** The pair behind a `FileRow`'s id. */
export function pairAt(comparison: Comparison, id: number): Pair {
  const { pairs, unchanged } = comparison;
  const pair =
    pairs[id] ?? unchanged[id - pairs.length] ?? innerPairsOf(comparison)[id - pairs.length - unchanged.length];
  if (!pair) throw new TareError('That file is not part of this comparison.');
  return pair;
}
