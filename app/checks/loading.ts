// The graphs of a comparison, and the answers that several parts of the analysis share.
import type { Pair } from '../core/diff/pair';
import type { Comparison } from '../core/comparison';
import { factsOf } from '../facts';
import { isRead } from '../facts/model';
import { Graph } from '../graph';
import { newlyLoadedIn } from '../graph/changes';
import { languageOf } from '../languages';
import { NO_PARSE } from '../languages/language';
import { RANKS } from '../languages/loading';
import { oncePer } from '../model/once';
import { type Degraded, SIDES, type Side, type Sides } from '../model/report';
import { manifestsOf } from './manifest';

export const graphsOf = oncePer(async (comparison: Comparison): Promise<Sides<Graph>> => {
  const manifests = await manifestsOf(comparison);
  return { old: new Graph(comparison, 'old', manifests.old), new: new Graph(comparison, 'new', manifests.new) };
});

export const newlyLoadedOf = oncePer(async (comparison: Comparison): Promise<Pair[]> =>
  newlyLoadedIn(await graphsOf(comparison)),
);

/** The new side's main files that are new as such, or have changed, and do not parse. */
const brokenMainsOf = oncePer(async (comparison: Comparison): Promise<string[]> => {
  const graphs = await graphsOf(comparison);
  const isMain = (graph: Graph, path: string) => graph.startOf(path)?.rank === RANKS.main && !graph.hooks().has(path);
  const promoted = comparison.unchanged.filter(
    ({ path }) => graphs.new.entryPoints().has(path) && !isMain(graphs.old, path),
  );
  const broken: string[] = [];
  for (const { path, new: entry } of [...comparison.pairs, ...promoted]) {
    const facts = entry && languageOf(entry) && isMain(graphs.new, path) && (await factsOf(comparison, entry));
    if (facts && (isRead(facts) ? facts.doubt : facts.unread) === NO_PARSE) broken.push(path);
  }
  return broken;
});

/** What a part of the analysis loses where a manifest or a main file does not parse. Each cost ends a sentence. */
export async function withLoadingFaults(
  known: Degraded[],
  comparison: Comparison,
  stage: string,
  costs: { manifest: string; main: string; sides?: readonly Side[] },
): Promise<Degraded[]> {
  const manifests = await manifestsOf(comparison);
  const unread = (costs.sides ?? SIDES)
    .flatMap((side) => manifests[side].problems)
    .map(({ path, reason }) => ({
      path,
      stage,
      reason: `The manifest could not be read (${reason}), so ${costs.manifest}.`,
    }));
  const broken = (await brokenMainsOf(comparison))
    .filter((path) => !known.some((each) => each.path === path))
    .map((path) => ({ path, stage, reason: `This main file does not parse, so ${costs.main}.` }));
  return [...new Map(unread.map((each) => [each.path + each.reason, each])).values(), ...broken, ...known];
}
