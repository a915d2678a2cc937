import { figuresIn, resultOf } from '../../checks/result';
import type { Pair } from '../../core/diff/pair';
import type { Comparison } from '../../core/comparison';
import { placesOf } from '../../model/insights';
import type { StepFigures } from '../../model/timeline';
import { remarksOn } from '../../output/stat';

/** With `pairs`, only what lies in those files or in none. */
export async function stepFiguresOf(comparison: Comparison, pairs: Pair[] = comparison.pairs): Promise<StepFigures> {
  const result = await resultOf({ comparison, pairs });
  const paths = new Set(pairs.flatMap((pair) => [pair.old?.path, pair.path]));
  const isWanted = ({ path }: { path: string | null }) =>
    pairs === comparison.pairs || path === null || paths.has(path);
  const figures = figuresIn({
    ...result,
    findings: result.findings.filter((finding) => placesOf(finding).some(isWanted)),
    api: result.api.filter(isWanted),
    degraded: result.degraded.filter(isWanted),
  });
  return { ...figures, warnings: remarksOn(comparison, 'new') };
}
