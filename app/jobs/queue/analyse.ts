import { type Sought, fixPlacesIn } from '../../checks/fixes';
import { impactOn } from '../../checks/impact';
import { analysedOf } from '../../checks/impact/analysed';
import { ProjectFolder } from '../../checks/impact/folder';
import { withReach } from '../../model/advisories';
import { firstNotes } from '../../model/release-notes';
import { aboutOf } from '../purpose/about';
import { graphsOf } from '../../checks/loading';
import { wasInterrupted } from '../../facts';
import { Walk } from '../../graph';
import { cacheNameFor } from '../../platform/store/cache';
import type { PlannedUpgrade } from '../../platform/store/planned-upgrade';
import { bytesOf, digestOf, sha256Of } from '../../core/archive/entry';
import { withoutSecrets } from '../../checks/findings/code/secret-mask';
import { manifestsOf } from '../../checks/manifest';
import { MAX_READ_BYTES } from '../../model/limits';
import { type Comparison, withComparison } from '../../core/comparison';
import { figuresIn, resultOf } from '../../checks/result';
import { keyOfSnapshot } from '../../core/snapshot';
import type { Artifact } from '../../model/artifact';
import type { Finding } from '../../model/insights';
import { withImpact } from '../../model/checks';
import type { Sides } from '../../model/report';
import { type RowSearch, impactOfRow, metDemandsOf } from '../../checks/impact/of-row';
import { smallDiffsOf } from './small-diff';

function digestIn(comparison: Comparison, path: string): string {
  const { entries, identity } = comparison.new.entries.has(path) ? comparison.new : comparison.old;
  const entry = entries.get(path);
  if (!entry || entry.size > MAX_READ_BYTES) return entry ? sha256Of(entry) : '';
  return digestOf([Buffer.from(bytesOf(entry).toString('latin1').replace(`"${identity.version}"`, ''), 'latin1')]);
}

/** All that the hooks load, as code or as data, and by a computed path too. */
async function loadedDigestOf(comparison: Comparison, findings: Finding[]): Promise<PlannedUpgrade['loadedDigest']> {
  const { hooks, installScripts } = (await manifestsOf(comparison)).new;
  if (installScripts.length === 0 || findings.every(({ path }) => path === null)) return undefined;
  const graph = (await graphsOf(comparison)).new;
  const walk = new Walk(graph, graph.hooks().keys());
  const loaded: string[] = [];
  for (const path of [...graph.entries.keys()].toSorted()) if (await walk.loadOf(path)) loaded.push(path);
  const own = new Set([...hooks.map(({ path }) => path), ...installScripts]);
  if (loaded.every((path) => own.has(path))) return undefined;
  const paths = findings.flatMap(({ path, rule }) =>
    path !== null && (own.has(path) || rule === 'install-code') ? path : [],
  );
  return { digest: cacheNameFor(loaded.map((path) => [path, digestIn(comparison, path)])), paths: [...new Set(paths)] };
}

/** A finding's code is its whole file, apart from the package's own version. That of a hook is also all that an install runs. */
async function codeDigestsOf(comparison: Comparison, findings: Finding[]): Promise<Record<string, string>> {
  const { hooks, installScripts } = (await manifestsOf(comparison)).new;

  const paths = new Set(findings.flatMap(({ path }) => path ?? []));
  return Object.fromEntries(
    [...paths].map((path) => {
      const parts = [path, ...(hooks.some((hook) => hook.path === path) ? installScripts : [])];
      return [path, digestOf(parts.map((part) => Buffer.from(digestIn(comparison, part))))];
    }),
  );
}

/** A row's search follows no calls, so that is done only for a row that has both a fix to show and uses. */
async function placesOf(comparison: Comparison, sought: Sought[], search: RowSearch | null) {
  const places = await fixPlacesIn(comparison, sought);
  if (!search || [...places.values()].every(({ length }) => length === 0)) return places;
  const impact = await impactOn(new ProjectFolder(search.folder), comparison, await analysedOf(comparison)).catch(
    () => null,
  );
  return new Map(Array.from(places, ([id, own]) => [id, withReach(own, impact)]));
}

/** What a row keeps of its comparison's result. `known` are the row's findings so far, and `sought` the advisories that it fixes. */
export function figuresOf(
  artifacts: Sides<Artifact>,
  search: RowSearch | null,
  known: Finding[],
  sought: Sought[] = [],
) {
  return withComparison(artifacts, async (comparison) => {
    const result = await resultOf({ comparison, known });
    const preview = {
      sentences: result.summary,
      diffs: smallDiffsOf(result.files),
      releaseNotes: firstNotes(result.releaseNotes),
    };
    const project = search && (await impactOfRow(comparison, search));
    const { degraded, checks, ...figures } = figuresIn(result);
    const value = {
      ...figures,
      breaking: figures.breaking - (project?.searched ? await metDemandsOf(comparison, result.api, search!) : 0),
      newlyLoaded: result.newlyLoaded,
      places: [...(await placesOf(comparison, sought, project?.uses.length ? search : null))],
      about: await aboutOf(comparison),
      codeDigests: await codeDigestsOf(comparison, result.findings.slice(known.length)),
      loadedDigest: await loadedDigestOf(comparison, result.findings.slice(known.length)),
      keys: { old: keyOfSnapshot(comparison.old), new: keyOfSnapshot(comparison.new) },
      ...(await withoutSecrets({ preview, project, degraded, checks: withImpact(checks, project) }, comparison)),
    };
    const hasFailed = value.checks.some(
      ({ name, status }) => status === 'failed' || (name === 'impact' && status === 'partial'),
    );
    return { value, lasting: !hasFailed && !wasInterrupted(comparison) };
  });
}
