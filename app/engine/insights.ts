import { apiOf } from '../api';
import { findingsOf } from '../findings';
import { manifestsOf } from '../manifest';
import { changelogOf } from '../manifest/changelog';
import { dependencyChanges, manifestFacts } from '../manifest/changes';
import type { Insights } from '../model/insights';
import { oncePer } from '../model/once';
import type { Comparison } from './comparison';

export const insightsOf = oncePer(async (comparison: Comparison): Promise<Insights> => {
  const [api, findings, manifests] = await Promise.all([
    apiOf(comparison),
    findingsOf(comparison),
    manifestsOf(comparison),
  ]);
  return {
    manifest: manifestFacts(comparison, manifests),
    dependencies: dependencyChanges(manifests),
    changelog: changelogOf(comparison),
    ...api,
    ...findings,
    degraded: [...findings.degraded, ...api.degraded],
  };
});
