// The role of a file that is no program, by its name alone.
import { posix } from 'node:path';
import { type PackageFiles, isNamedAsTest } from '../../languages/references';
import type { Placement } from '../../model/roles';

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

export function placeByName(path: string, files: PackageFiles): Placement {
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
