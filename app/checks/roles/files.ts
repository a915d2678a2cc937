// The role of a file as a whole. Its lines may have others.
import { posix } from 'node:path';
import type { Entry } from '../../core/archive/entry';
import type { Comparison } from '../../core/comparison';
import type { Snapshot } from '../../core/snapshot';
import { type Load, filesOf, standingAlone } from '../../graph';
import { isProgram, languageOf } from '../../languages';
import { manifestIn } from '../../languages/javascript/resolve';
import { type FileTree, UNPLACED, foldersAround, isNamedAsTest } from '../../languages/loading';
import { oncePer } from '../../model/once';
import type { Placement } from '../../model/roles';
import { graphsOf } from '../loading';

const METADATA_FOLDER = /^(?:[^/]+\.dist-info|EGG-INFO|META-INF|\.[^/]+)\/|\.egg-info\//;
const MANIFEST =
  /^(?:package(?:-lock)?\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bower\.json|component\.json|jsr\.json|[tj]sconfig[\w.-]*\.json|.*\.lock|PKG-INFO|MANIFEST\.in|pyproject\.toml|setup\.cfg|tox\.ini|requirements[\w.-]*\.txt|py\.typed|Cargo\.toml(?:\.orig)?|go\.(?:mod|sum|work)|pom\.xml|gem-metadata\.yaml|codecov\.ya?ml|\..*)$/;
const LEGAL =
  /^(?:(?:third[-_]?party[-_]?)?(?:un)?licen[cs]es?|copying|copyright|notice|authors|contributors|patents|codeowners)\b|\.licen[cs]e\.txt$/i;
const PROSE =
  /\.(?:mdx?|markdown|rst|adoc|rdoc|textile|pod|[1-8])$|^(?:read_?me|change(?:s|log)|history|news|todo|install|thanks|contributing|releases?)(?:\.txt)?$/i;
/** What an installer or a compiler acts on, and templates, which hold code. */
const INSTRUCTIONS =
  /\.(?:gypi?|mk|m4|ac|am|cmake|pyx|px[di]|[sS]|asm|vue|svelte|astro|coffee|erb|ejs|html?|jinja2?|j2|sql)$|^(?:(?:GNU)?[mM]akefile(?:\.in)?|CMakeLists\.txt|meson\.build|configure)$/;

/** Only at the root: deeper down, a folder of this name may hold anything. */
const isInDocs = (path: string) => /^(?:docs?|documentation|man|website)\//.test(path);

function placeByName(path: string, files: FileTree): Placement {
  const name = posix.basename(path);
  if (path.startsWith('META-INF/services/')) return { role: 'runs', reason: 'names classes that Java loads by itself' };
  if (isInDocs(path)) return { role: 'docs', reason: 'in the folder of the documentation' };
  if (isNamedAsTest(path, files)) return { role: 'tests', reason: 'named like a test or an example' };
  if (LEGAL.test(name)) return { role: 'metadata', reason: 'a licence or a list of credits' };
  if (METADATA_FOLDER.test(path) || MANIFEST.test(name))
    return { role: 'metadata', reason: "a manifest, a lockfile or a tool's settings" };
  if (PROSE.test(name)) return { role: 'docs', reason: 'prose that no running code names' };
  if (INSTRUCTIONS.test(name)) return { role: 'runs', reason: 'it can hold code, and Tare cannot tell what loads it' };
  return { role: 'data', reason: /\.[pm]ot?$/.test(name) ? 'a translation' : 'no program, and nothing imports it' };
}

/** Whether a script looks like what others are built from. */
export const isSourcePath = (path: string): boolean => /(?:^|\/)(?:src|source)\/|\.[cm]?tsx?$/.test(path);

const TESTS: Placement = { role: 'tests', reason: 'named like a test or an example, and no running code loads it' };
const UNREACHED: Placement = { role: 'unreached', reason: 'no path to it from an entry point was found' };
const TYPES: Placement = { role: 'types', reason: 'a file of declarations' };

/** What a file is if nothing refers to it. */
function placeAlone(entry: Entry, snapshot: Snapshot): Placement {
  if (!isProgram(entry)) return placeByName(entry.path, filesOf(snapshot));
  if (languageOf(entry)?.declarative) return TYPES;
  const standing = standingAlone(entry, snapshot);
  return standing === 'tests' ? TESTS : standing ? { role: 'runs', reason: standing.reason } : UNREACHED;
}

const VENDOR_FOLDER = /(?:^|\/)(?:_?vendor(?:ed)?|node_modules|third[-_]?party|shaded|repackaged)\//;

/** The folder that holds another package's copy, if the file is in one. */
function vendorFolderOf(path: string, files: FileTree): string | null {
  const named = VENDOR_FOLDER.exec(path);
  if (named) return path.slice(0, named.index + named[0].length);
  for (const folder of foldersAround(path).slice(0, -1)) {
    const name = manifestIn(files, folder)?.name;
    if (typeof name === 'string' && !name.includes(files.name ?? '')) return `${folder}/`;
  }
  return null;
}

/** Python and Java load no file that is not a program, so a package of theirs need not be walked for its data. */
const loadsAnything = oncePer(({ entries }: FileTree) =>
  [...entries.keys()].some((path) => /\.(?:[cm]?js|rs|go|rb)$|^package\.json$/.test(path)),
);

/** For any file of the new side. `load` is left out where it cannot change the role. */
export async function placementOf(
  comparison: Comparison,
  path: string,
): Promise<Placement & { load?: Load | undefined }> {
  const [graph, files] = [(await graphsOf(comparison)).new, filesOf(comparison.new)];
  const entry = graph.entries.get(path)!;
  const alone = placeAlone(entry, comparison.new);
  const isSettled =
    alone.role === 'runs'
      ? languageOf(entry) && alone.reason !== UNPLACED.reason
      : !loadsAnything(files) && /^(?:data|metadata|types)$/.test(alone.role);
  const load = isSettled && !graph.entryPoints().has(path) ? undefined : await graph.walk().loadOf(path);
  const isKept = !load || (load.as === 'data' && (alone.role === 'runs' || alone.role === 'metadata'));
  const placed: Placement = isKept
    ? alone
    : {
        role: load.as === 'code' ? 'runs' : load.as,
        reason: (load.as === 'code' && graph.entryPoints().get(path)?.reason) || load.reason,
      };
  const folder = placed.role === 'runs' && vendorFolderOf(path, files);
  return folder ? { role: 'vendored', reason: `in ${folder}, and ${placed.reason}`, load } : { ...placed, load };
}
