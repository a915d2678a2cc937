// The role of a file as a whole. Its lines may have others.
import { posix } from 'node:path';
import type { Entry } from '../../archive/entry';
import type { Comparison } from '../../engine/comparison';
import { isProgram, languageOf } from '../../languages';
import { manifestIn } from '../../languages/javascript/references';
import { type PackageFiles, UNPLACED, isNamedAsTest } from '../../languages/references';
import { oncePer } from '../../model/once';
import type { Placement } from '../../model/roles';
import { type Arrival, LoadWalk, entryPointsOf } from '../loading';
import { packageFilesOf } from '../loading/package-files';
import { manifestsOf } from '../manifest';
import { placeByName } from './kinds-of-file';

const TESTS: Placement = { role: 'tests', reason: 'named like a test or an example, and no running code loads it' };
const UNREACHED: Placement = { role: 'unreached', reason: 'no path to it from an entry point was found' };
const TYPES: Placement = { role: 'types', reason: 'a file of declarations' };

/** What a file is if nothing refers to it. */
function placeAlone(entry: Entry, files: PackageFiles): Placement {
  if (!isProgram(entry)) return placeByName(entry.path, files);
  const language = languageOf(entry);
  if (language?.declarative) return TYPES;
  const isTest = !entry.path.endsWith('.class') && isNamedAsTest(entry.path, files);
  const standing = language ? language.loading.standing(entry.path, files) : isTest ? 'tests' : UNPLACED;
  return standing === 'tests' ? TESTS : standing ? { role: 'runs', reason: standing.runs } : UNREACHED;
}

const VENDOR_FOLDER = /(?:^|\/)(?:_?vendor(?:ed)?|node_modules|third[-_]?party|shaded|repackaged)\//;

/** The folder that holds another package's copy, if the file is in one. */
function vendorFolderOf(path: string, files: PackageFiles): string | null {
  const named = VENDOR_FOLDER.exec(path);
  if (named) return path.slice(0, named.index + named[0].length);
  for (let folder = posix.dirname(path); /[^./]/.test(folder); folder = posix.dirname(folder)) {
    const name = manifestIn(files, folder)?.name;
    if (typeof name === 'string' && !name.includes(files.name ?? '')) return `${folder}/`;
  }
  return null;
}

function place(alone: Placement, arrival: Arrival | undefined): Placement {
  if (!arrival) return alone;
  const { as, reason } = arrival;
  if (as === 'tests') return { role: 'tests', reason };
  if (as === 'data') return alone.role === 'runs' || alone.role === 'metadata' ? alone : { role: 'data', reason };
  return { role: 'runs', reason };
}

/** By the index of the pair. */
export const fileRolesOf = oncePer(async (comparison: Comparison): Promise<Placement[]> => {
  const files = packageFilesOf(comparison.new);
  const alone = oncePer((entry: Entry) => placeAlone(entry, files));
  const changed = comparison.pairs.flatMap((pair) => pair.new ?? []);
  const { hooks, installScripts } = (await manifestsOf(comparison)).new;
  const hooked = [...installScripts, ...hooks.flatMap(({ path }) => (path?.endsWith('.py') ? path : []))];
  const starts = hooked.map((path) => [path, 'runs when the package is installed or built'] as const);
  const programs = [...files.entries.values()].filter(isProgram);
  // Only JavaScript and Rust can load what is no program. Otherwise the walk is needed only for the last roles.
  const loadsAnything = programs.some(({ path }) => /\.(?:[cm]?js|rs)$/.test(path));
  const wanted = changed
    .filter(
      (entry) =>
        (loadsAnything && alone(entry).role !== 'runs') ||
        /^(?:unreached|tests|docs)$/.test(alone(entry).role) ||
        alone(entry).reason === UNPLACED.runs,
    )
    .map(({ path }) => path);

  const walk = await new LoadWalk(comparison, comparison.new).follow(
    [...starts, ...entryPointsOf(comparison.new)],
    wanted,
  );
  const others = programs.filter((entry) => alone(entry).role === 'runs' && !walk.arrivals.has(entry.path));
  // A file's neighbours are the likeliest to load it, and the walk ends with the last file that is wanted.
  const folders = new Set(wanted.map((path) => posix.dirname(path)));
  const isNear = ({ path }: Entry) => Number(folders.has(posix.dirname(path)));
  await walk.follow(
    others.toSorted((a, b) => isNear(b) - isNear(a)).map((entry) => [entry.path, alone(entry).reason] as const),
    wanted,
  );

  return comparison.pairs.map(({ new: entry }): Placement => {
    if (!entry) return { role: 'removed', reason: 'the file is gone' };
    const placed = place(alone(entry), walk.arrivals.get(entry.path));
    const folder = placed.role === 'runs' && vendorFolderOf(entry.path, files);
    return folder ? { role: 'vendored', reason: `in ${folder}, and ${placed.reason}` } : placed;
  });
});
