import { apiOf } from '../analysis/api';
import { findingsOf } from '../analysis/findings';
import { manifestsOf } from '../analysis/manifest';
import { changelogOf } from '../analysis/manifest/changelog';
import { dependencyChanges, manifestFacts } from '../analysis/manifest/changes';
import { contentsOf } from '../analysis/manifest/contents';
import type { Insights } from '../model/insights';
import { oncePer } from '../model/once';
import type { Comparison } from './comparison';

export const insightsOf = oncePer(async (comparison: Comparison): Promise<Insights> => {
  const [api, findings, manifests] = await Promise.all([
    apiOf(comparison),
    findingsOf(comparison),
    manifestsOf(comparison),
  ]);
  const { degraded, ...contents } = await contentsOf(comparison);
  return {
    manifest: manifestFacts(comparison, manifests),
    dependencies: dependencyChanges(manifests),
    changelog: changelogOf(comparison),
    ...api,
    ...findings,
    degraded: [...findings.degraded, ...api.degraded, ...degraded],
    ...contents,
  };
});
