import { degradedOf, summariesOf, totalsOf, withComparison } from '../engine/comparison';
import { insightsOf } from '../engine/insights';
import { keyOfSnapshot } from '../engine/snapshot';
import { foldingOf } from '../analysis/folds';
import type { Artifact } from '../model/artifact';
import { foldTotals } from '../model/folds';
import type { Sides } from '../model/report';

/** The same figures as the full report gives, without its files. */
export function analyse(artifacts: Sides<Artifact>) {
  return withComparison(artifacts, async (comparison) => {
    const [folding, insights] = await Promise.all([foldingOf(comparison), insightsOf(comparison)]);
    const { toRead, filesToRead } = foldTotals(folding.files);
    const summaries = summariesOf(comparison);
    return {
      keys: { old: keyOfSnapshot(comparison.old), new: keyOfSnapshot(comparison.new) },
      totals: { ...totalsOf(comparison.pairs), toRead, filesToRead },
      findings: insights.findings,
      breaking: insights.api.filter((change) => change.breaking).length,
      degraded: [...degradedOf(comparison), ...folding.degraded, ...insights.degraded],
      unpackedBytes: summaries.old.unpackedBytes + summaries.new.unpackedBytes,
    };
  });
}
