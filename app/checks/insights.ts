import type { Comparison } from '../core/comparison';
import type { Insights } from '../model/insights';
import { oncePer } from '../model/once';
import { analyse } from '.';
import { withRegistryFindings } from './findings';
import { withoutSecrets } from './findings/code/secret-mask';
import type { Findings } from './findings/inspect';
import { manifestsOf } from './manifest';
import { changelogOf, dependencyChanges, manifestFacts } from './manifest/changes';

/** Those of the two contents, which are stored, and those of what the registry says today. */
export const allFindingsOf = oncePer(async (comparison: Comparison): Promise<Findings> =>
  withoutSecrets(await withRegistryFindings(await analyse(comparison)('findings'), comparison), comparison),
);

/** What the package says of itself, and what its binaries and bundles hold. */
export const statedContentsOf = oncePer(async (comparison: Comparison) => {
  const [contents, manifests] = await Promise.all([analyse(comparison)('contents'), manifestsOf(comparison)]);
  return {
    manifest: manifestFacts(comparison, manifests),
    dependencies: dependencyChanges(manifests),
    changelog: changelogOf(comparison),
    ...contents,
  };
});

export const insightsOf = oncePer(async (comparison: Comparison): Promise<Insights> => {
  const [findings, api, roles, { manifest, dependencies, changelog, degraded, ...contents }] = await Promise.all([
    allFindingsOf(comparison),
    analyse(comparison)('api'),
    analyse(comparison)('roles'),
    statedContentsOf(comparison),
  ]);
  return {
    manifest,
    dependencies,
    changelog,
    ...api,
    newlyLoaded: roles.newlyLoaded.flatMap(({ path, lines, isChanged }) => (isChanged ? [] : { path, lines })),
    ...findings,
    degraded: [...findings.degraded, ...api.degraded, ...degraded, ...roles.degraded],
    ...contents,
  };
});
