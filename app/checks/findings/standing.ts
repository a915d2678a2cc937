// When a changed file's code runs, which decides how much a finding in it weighs.
import type { Entry } from '../../core/archive/entry';
import { type Pair, classify } from '../../core/diff/pair';
import type { Comparison } from '../../core/comparison';
import { Walk } from '../../graph';
import { isProgram } from '../../languages';
import type { Level } from '../../model/insights';
import { KIB } from '../../model/limits';
import { oncePer } from '../../model/once';
import { graphsOf, newlyLoadedOf } from '../loading';
import { placementOf } from '../roles/files';

/** The changed files, and those that are newly loaded. These have no old side, since that never ran. */
export const scannedPairsOf = oncePer(async (comparison: Comparison): Promise<Pair[]> => {
  const loaded = (await newlyLoadedOf(comparison)).map((pair) => classify({ old: null, new: pair.new }));
  return [...new Map([...comparison.pairs, ...loaded].map((pair) => [pair.path, pair])).values()];
});

/** The old side's files, without those that it held and only the new side loads. */
export const activeOldFilesOf = oncePer(async (comparison: Comparison): Promise<Entry[]> => {
  const dormant = new Set((await newlyLoadedOf(comparison)).map(({ old }) => old!.path));
  return [...comparison.old.entries.values()].filter(({ path }) => !dormant.has(path));
});

/**
 * `install` is a hook's own code. `imported-at-install` is library code that a hook imports too, of which only the
 * top level is sure to run then. `aside` is a test, an example or a part of the docs.
 */
export type Standing = 'install' | 'imported-at-install' | 'runs' | 'unreached' | 'aside';

/** A hook that leads to more files than this has imported the library itself, as a setup.py does for its version. */
const MAX_HELPERS = 20;
/** So has one that imports a larger module with the package's own name. */
const MAX_HELPER_BYTES = 20 * KIB;

export const installStandingsOf = oncePer(async (comparison: Comparison): Promise<Map<string, Standing>> => {
  const [graph, { entries, identity }] = [(await graphsOf(comparison)).new, comparison.new];
  // A hook's script may start another by its path. A setup.py names every file that it packs.
  const startsScript = (from: string, to: string) =>
    /\.[cm]?js$/.test(from) && isProgram(entries.get(to)!) && !graph.entryPoints().has(to);
  const follows = (how: string, from: string, to: string) =>
    how === 'imports' || (how === 'names' && startsScript(from, to));
  const walk = new Walk(graph, graph.hooks().keys(), follows);
  const depths = new Map([...graph.hooks().keys()].map((path) => [path, 0]));
  for (const [path, { from }] of await walk.code())
    if (from !== null) depths.set(path, depths.get(path) ?? depths.get(from)! + 1);
  const isWholeLibrary = (path: string) => path === `${identity.name}.py` && entries.get(path)!.size > MAX_HELPER_BYTES;
  const isHelper = (path: string, depth: number) =>
    depths.size <= MAX_HELPERS || (depth === 1 && !path.endsWith('__init__.py'));
  const isOwn = (path: string, depth: number) =>
    depth === 0 || path.endsWith('.rs') || (isHelper(path, depth) && !isWholeLibrary(path));
  return new Map([...depths].map(([path, depth]) => [path, isOwn(path, depth) ? 'install' : 'imported-at-install']));
});

/** For a file of the new side. */
export async function standingOf(comparison: Comparison, path: string): Promise<Standing> {
  const atInstall = (await installStandingsOf(comparison)).get(path);
  if (atInstall) return atInstall;
  const { role } = await placementOf(comparison, path);
  return role === 'tests' || role === 'docs' ? 'aside' : role === 'unreached' ? role : 'runs';
}

/** A level, or the next lower one in a test, an example or the docs. */
export async function weighed(comparison: Comparison, path: string, level: Level): Promise<Level> {
  return (await standingOf(comparison, path)) === 'aside' ? (level === 'high' ? 'medium' : 'low') : level;
}
