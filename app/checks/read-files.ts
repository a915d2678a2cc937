// Joins each changed file to its folds and its roles.
import type { Pair } from '../core/diff/pair';
import type { Comparison } from '../core/comparison';
import type { FileFolds, Run } from '../model/folds';
import { oncePer } from '../model/once';
import { type FileRoles, type RoleRun, rankOfRole } from '../model/roles';
import { analyse } from '.';

export interface ReadFile {
  /** Its index among the comparison's pairs. */
  id: number;
  pair: Pair;
  folds: FileFolds;
  roles: FileRoles;
}

/** Code that Tare cannot place runs. */
function unplaced(folds: FileFolds): FileRoles {
  const runsOf = (runs: Run[]) =>
    runs.filter(({ fold }) => fold === null).map(({ start, end }): RoleRun => ({ start, end, role: 'runs' }));
  return {
    role: 'runs',
    reason: 'Tare could not place it',
    lines: folds.toRead > 0 ? { runs: folds.toRead } : {},
    old: runsOf(folds.old),
    new: runsOf(folds.new),
    symbols: [],
    scopes: { old: [], new: [] },
  };
}

const allFilesOf = oncePer(async (comparison: Comparison): Promise<ReadFile[]> => {
  const [folding, placed] = await Promise.all([analyse(comparison)('folding'), analyse(comparison)('roles')]);
  return comparison.pairs.map((pair, id) => {
    const [folds, roles] = [folding.files[id]!, placed.files?.[id]];
    // Stored roles may meet folds that failed this time.
    const fits = roles && Object.values(roles.lines).reduce((sum, lines) => sum + lines, 0) === folds.toRead;
    return { id, pair, folds, roles: fits ? roles : unplaced(folds) };
  });
});

/** In the order of the paths. */
export async function readFilesOf(comparison: Comparison, pairs = comparison.pairs): Promise<ReadFile[]> {
  const files = await allFilesOf(comparison);
  const wanted = new Set(pairs);
  return pairs === comparison.pairs ? files : files.filter(({ pair }) => wanted.has(pair));
}

export const inReadingOrder = (files: readonly ReadFile[]): ReadFile[] =>
  files.toSorted(
    (a, b) =>
      Number(b.folds.needsReading) - Number(a.folds.needsReading) ||
      rankOfRole(a.roles.role) - rankOfRole(b.roles.role),
  );
