// When a changed file's code runs, which decides how much a finding in it weighs.
import type { Comparison } from '../../engine/comparison';
import { isProgram, languageOf } from '../../languages';
import type { Level } from '../../model/insights';
import { KIB } from '../../model/limits';
import { oncePer } from '../../model/once';
import { entryPointsOf, referencesOf } from '../loading';
import { filesForTarget, packageFilesOf } from '../loading/package-files';
import { manifestsOf } from '../manifest';
import { fileRolesOf } from '../roles/files';
import { placeByName } from '../roles/kinds-of-file';

/**
 * `install` is a hook's own code. `imported-at-install` is library code that a hook imports too, of which only the
 * top level is sure to run then. `aside` is a test, an example or a part of the docs.
 */
export type Standing = 'install' | 'imported-at-install' | 'runs' | 'unreached' | 'aside';

/** A hook that leads to more files than this has imported the library itself, as a setup.py does for its version. */
const MAX_HELPERS = 20;
/** So has one that imports a larger module with the package's own name. */
const MAX_HELPER_BYTES = 20 * KIB;

/** The files that the hooks lead to, each with the number of imports on the way. */
const installFilesOf = oncePer(async (comparison: Comparison): Promise<Map<string, number>> => {
  const { entries } = comparison.new;
  const { installScripts } = (await manifestsOf(comparison)).new;
  const depths = new Map(installScripts.filter((path) => entries.has(path)).map((path) => [path, 0]));
  const isHelper = (path: string) =>
    isProgram(entries.get(path)!) &&
    !languageOf(entries.get(path)!)?.declarative &&
    !entryPointsOf(comparison.new).has(path);
  const followed = new Set<string>();
  for (const [path, depth] of depths) {
    const entry = entries.get(path)!;
    if (entry.kind === 'symlink' || (!languageOf(entry) && isProgram(entry))) continue;
    for (const { how, targets } of referencesOf(comparison.new, entry)) {
      // A hook's script may start another by its path. A setup.py names every file that it packs.
      if (how !== 'imports' && !(how === 'names' && /\.[cm]?js$/.test(path))) continue;
      for (const target of targets.filter((each) => !followed.has(each) && followed.add(each)))
        for (const next of filesForTarget(packageFilesOf(comparison.new), target))
          if (!depths.has(next) && (how === 'imports' ? !next.endsWith('.json') : isHelper(next)))
            depths.set(next, depth + 1);
    }
  }
  return depths;
});

export const installStandingsOf = oncePer(async (comparison: Comparison): Promise<Map<string, Standing>> => {
  const depths = await installFilesOf(comparison);
  const { entries, identity } = comparison.new;
  const isWholeLibrary = (path: string) => path === `${identity.name}.py` && entries.get(path)!.size > MAX_HELPER_BYTES;
  const isHelper = (path: string, depth: number) =>
    depths.size <= MAX_HELPERS || (depth === 1 && !path.endsWith('__init__.py'));
  const isOwn = (path: string, depth: number) =>
    depth === 0 || path.endsWith('.rs') || (isHelper(path, depth) && !isWholeLibrary(path));
  return new Map([...depths].map(([path, depth]) => [path, isOwn(path, depth) ? 'install' : 'imported-at-install']));
});

const standingsOf = oncePer(async (comparison: Comparison): Promise<Map<string, Standing>> => {
  const roles = await fileRolesOf(comparison);
  const byRole = comparison.pairs.flatMap(({ path, new: entry }, at): [string, Standing][] => {
    const { role } = roles[at]!;
    if (!entry) return [];
    return [[path, role === 'tests' || role === 'docs' ? 'aside' : role === 'unreached' ? role : 'runs']];
  });
  return new Map([...byRole, ...(await installStandingsOf(comparison))]);
});

/** The changed files that run only because code imports them: their names do not say so. */
export const requiredFilesOf = oncePer(async (comparison: Comparison): Promise<Set<string>> => {
  const [roles, files] = [await fileRolesOf(comparison), packageFilesOf(comparison.new)];
  const running = comparison.pairs.filter((_, at) => /^(?:runs|vendored)$/.test(roles[at]!.role));
  return new Set(running.map(({ path }) => path).filter((path) => placeByName(path, files).role !== 'runs'));
});

/** Undefined for a file that did not change, unless a hook runs it. */
export const standingOf = async (comparison: Comparison, path: string): Promise<Standing | undefined> =>
  (await standingsOf(comparison)).get(path);

export const lowered = (level: Level): Level => (level === 'high' ? 'medium' : 'low');

/** A level, or the next lower one in a test, an example or the docs. */
export async function weighed(comparison: Comparison, path: string, level: Level): Promise<Level> {
  return (await standingOf(comparison, path)) === 'aside' ? lowered(level) : level;
}
