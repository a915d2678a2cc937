import type { Comparison } from '../engine/comparison';
import type { Insights } from '../model/insights';
import { oncePer } from '../model/once';
import { analyse } from '.';
import { withRegistryFindings } from './findings';
import type { Findings } from './findings/inspect';
import { manifestsOf } from './manifest';
import { changelogOf } from './manifest/changelog';
import { dependencyChanges, manifestFacts } from './manifest/changes';

/** Those of the two contents, which are stored, and those of what the registry says today. */
export const allFindingsOf = oncePer(async (comparison: Comparison): Promise<Findings> =>
  withRegistryFindings(await analyse(comparison)('findings'), comparison),
);

export const insightsOf = oncePer(async (comparison: Comparison): Promise<Insights> => {
  const [findings, api, { degraded, ...contents }, manifests] = await Promise.all([
    allFindingsOf(comparison),
    analyse(comparison)('api'),
    analyse(comparison)('contents'),
    manifestsOf(comparison),
  ]);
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
