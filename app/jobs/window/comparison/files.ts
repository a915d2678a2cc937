import { type Pair, describePair } from '../../../core/diff/pair';
import type { Comparison } from '../../../core/comparison';
import { loneFolderOf } from '../../../core/placement';
import type { FileRow } from '../../../model/comparison-events';
import { TareError } from '../../../model/errors';
import { oncePer } from '../../../model/once';
import { pathOf } from '../../../model/report';

export function rowsOf(pairs: Pair[], firstId: number): FileRow[] {
  return pairs.map((pair, index) => ({ id: firstId + index, ...describePair(pair) }));
}

/** The changed files whose ids run from `first` up to `end`. */
export function changedRowsOf(comparison: Comparison, first: number, end: number): FileRow[] {
  return rowsOf(comparison.pairs.slice(first, end), first).map((row) => {
    if (row.oldPath === row.newPath) return row;
    const loneFolder = loneFolderOf(pathOf(row), row.newPath === null ? comparison.new : comparison.old);
    return loneFolder === undefined ? row : { ...row, loneFolder };
  });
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
