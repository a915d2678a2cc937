import { analyse } from '../analysis';
import { allFindingsOf } from '../analysis/insights';
import { readFilesOf } from '../analysis/read-files';
import type { Pair } from '../diff/pair';
import { type Comparison, degradedOf, totalsOf } from '../engine/comparison';
import { foldTotals } from '../model/folds';
import { placesOf } from '../model/insights';
import { roleTotals } from '../model/roles';
import type { StepFigures } from '../model/timeline';

/** With `pairs`, only what lies in those files or in none. */
export async function stepFiguresOf(comparison: Comparison, pairs: Pair[] = comparison.pairs): Promise<StepFigures> {
  const [files, found, api, folding] = await Promise.all([
    readFilesOf(comparison, pairs),
    allFindingsOf(comparison),
    analyse(comparison)('api'),
    analyse(comparison)('folding'),
  ]);
  const paths = new Set(pairs.flatMap((pair) => [pair.old?.path, pair.path]));
  const isWanted = ({ path }: { path: string | null }) =>
    pairs === comparison.pairs || path === null || paths.has(path);
  const { toRead, filesToRead } = foldTotals(files.map(({ folds }) => folds));
  return {
    totals: { ...totalsOf(pairs), toRead, filesToRead, roles: roleTotals(files.map(({ roles }) => roles)) },
    findings: found.findings.filter((finding) => placesOf(finding).some(isWanted)),
    breaking: api.api.filter((change) => change.breaking && isWanted(change)).length,
    degraded: [...degradedOf(comparison), ...folding.degraded, ...found.degraded, ...api.degraded].filter(isWanted),
  };
}
