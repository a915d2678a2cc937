// Which files of a package Node or a bundler can get to.
import { posix } from 'node:path';
import { textOf } from '../../archive/entry';
import { oncePer } from '../../model/once';
import { type LoadingRules, type PackageFiles, UNPLACED, isNamedAsTest } from '../references';
import { needsOfScript } from './needs';
import { filesForPath, manifestIn, referencesInScript } from './references';

/** The fields of package.json whose paths are for the package's own developers. */
const FOR_DEVELOPERS =
  /^(?:name|version|description|keywords|scripts|files|directories|repository|sideEffects|source|types|typings|typesVersions|man|jest|ava|tap|nyc|c8|mocha|xo|tsd|standard|prettier|babel|eslint\w*|lint-staged|size-limit|bundle(?:size|watch)|release-it|auto-changelog|[tz]shy|wireit|testling|publishConfig|\w*[dD]ependencies)$/;
/** Node runs what these name, whatever it is called. */
const FOR_NODE = /^(?:main|bin|exports|imports)$/;
const SCRIPT = /\.(?:[cm]?[jt]sx?|node|wasm|json)$/;
const TOOL_SETTINGS = /^(?:\.|(?:grunt|gulp|jake)file\.)|\.conf(?:ig)?\.[\w.]+$/i;

function stringsIn(value: unknown): string[] {
  const strings: string[] = [];
  const pending = [value];
  for (const each of pending) {
    if (typeof each === 'string') strings.push(each);
    else if (typeof each === 'object' && each !== null) for (const inner of Object.values(each)) pending.push(inner);
  }
  return strings;
}

const filesUnder = (files: PackageFiles, folder: string) =>
  [...files.entries.keys()].filter((path) => path.startsWith(posix.join(folder, '/')));

/** A pattern opens every file that it matches, but only one that spells out a test's folder means the tests. */
function filesForPattern(files: PackageFiles, pattern: string): string[] {
  const [head = '', ...rest] = posix.normalize(pattern).split('*');
  const folder = head.slice(0, head.lastIndexOf('/') + 1);
  const pending = [...(files.folders.get(folder.slice(0, -1) || '.') ?? [])].filter((path) => path.startsWith(head));
  for (const path of pending) for (const inner of files.folders.get(path) ?? []) pending.push(inner);
  return pending.filter(
    (path) =>
      files.entries.has(path) &&
      SCRIPT.test(path) &&
      path.endsWith(rest.at(-1)!) &&
      !isNamedAsTest(path.slice(folder.length), files),
  );
}

/** Without `exports` any file can be imported, and the README tells which are meant to be. */
function documentedFiles(files: PackageFiles): string[] {
  const readme = files.folders.get('.')?.find((path) => /^readme\b/i.test(path) && files.entries.has(path));
  const subpaths = (readme ? textOf(files.entries.get(readme)!) : '')
    .split(/["'`]/)
    .filter((word) => word.startsWith(`${files.name}/`) && word.length < 200)
    .map((word) => word.slice(files.name!.length + 1));
  const found = [...new Set(subpaths)].flatMap((subpath) => filesForPath(files, subpath, true));
  // `lodash/fp/map` speaks for its neighbours.
  const folders = new Set(found.map((path) => posix.dirname(path.replace(/\/index\.\w+$/, ''))));
  return [...found, ...[...folders].flatMap((folder) => neighboursIn(files, folder))];
}

const neighboursIn = (files: PackageFiles, folder: string) =>
  (files.folders.get(folder) ?? [])
    .filter((path) => /\.[cm]?js$/.test(path) || (folder !== '.' && files.folders.has(path)))
    .flatMap((path) => filesForPath(files, path, true))
    .filter((path) => !isNamedAsTest(path, files) && !TOOL_SETTINGS.test(posix.basename(path)));

const entryPoints = oncePer((files: PackageFiles): Map<string, string> => {
  const found = new Map<string, string>();
  const manifest = manifestIn(files, '.');
  if (!manifest) return found;
  const add = (paths: string[], reason: string) => paths.forEach((path) => found.has(path) || found.set(path, reason));
  for (const [field, value] of Object.entries({ main: null, ...manifest })) {
    if (FOR_DEVELOPERS.test(field)) continue;
    const isMap = field === 'exports' || field === 'imports';
    for (const path of new Set(stringsIn(value))) {
      const pattern = isMap && (path.endsWith('/') ? `${path}*` : path.includes('*') && path);
      const paths = pattern ? filesForPattern(files, pattern) : filesForPath(files, path, true);
      add(
        paths.filter((each) => FOR_NODE.test(field) || SCRIPT.test(each)),
        `named by "${field}" in package.json`,
      );
    }
  }
  const { directories, oclif, exports } = manifest as Record<string, Record<string, unknown> | undefined>;
  for (const folder of stringsIn([directories?.bin, oclif?.commands])) add(filesUnder(files, folder), 'a command');
  if (exports) return found;
  add(filesForPath(files, '.', true), "the package's main file");
  if (found.size === 0) return found;
  add(documentedFiles(files), 'the README shows how to import it or a file beside it');
  add(neighboursIn(files, '.'), "at the package's root, so it can be imported by its name");
  for (const path of files.named.get('package.json') ?? []) {
    const inner = manifestIn(files, posix.dirname(path));
    const isSubpath = inner && (typeof inner.name !== 'string' || inner.name.startsWith(files.name ?? ''));
    if (!isSubpath || isNamedAsTest(path, files) || path.includes('node_modules/')) continue;
    for (const target of stringsIn([inner.main, inner.module, inner.browser]))
      add(filesForPath(files, posix.join(posix.dirname(path), target), true), `named by ${path}`);
  }
  return found;
});

/** A package of declarations or data alone has entry points, but they say nothing about its scripts. */
const leadsToScripts = oncePer((files: PackageFiles) =>
  [...entryPoints(files).keys()].some((path) => !/\.(?:d\.[cm]?ts|json|css)$/.test(path)),
);

export const JAVASCRIPT_LOADING: LoadingRules = {
  entryPoints,
  standing: (path, files) => (isNamedAsTest(path, files) ? 'tests' : leadsToScripts(files) ? null : UNPLACED),
  references: referencesInScript,
  needs: needsOfScript,
};
