import { degradedOf, totalsOf, withComparison } from '../engine/comparison';
import { insightsOf } from '../analysis/insights';
import { keyOfSnapshot } from '../engine/snapshot';
import { analyse } from '../analysis';
import type { Artifact } from '../model/artifact';
import { foldTotals } from '../model/folds';
import type { Sides } from '../model/report';

/** The same figures as the full report gives, without its files. */
export function figuresOf(artifacts: Sides<Artifact>) {
  return withComparison(artifacts, async (comparison) => {
    const [folding, insights] = await Promise.all([analyse(comparison)('folding'), insightsOf(comparison)]);
    const { toRead, filesToRead } = foldTotals(folding.files);
    return {
      keys: { old: keyOfSnapshot(comparison.old), new: keyOfSnapshot(comparison.new) },
      totals: { ...totalsOf(comparison.pairs), toRead, filesToRead },
      findings: insights.findings,
      breaking: insights.api.filter((change) => change.breaking).length,
      degraded: [...degradedOf(comparison), ...folding.degraded, ...insights.degraded],
    };
  });
}
