// What a package.json offers to the package's users.
import { posix } from 'node:path';
import { oncePer } from '../../model/once';
import { unescaped } from '../calls/constants';
import { type FileTree, RANKS, type Start, isNamedAsTest } from '../loading';
import type { Extent } from '../positions';
import { exportsOf, filesAt, isDeclarationFile, isTyped, manifestIn, offeredAs, targetsIn } from './resolve';

/** The fields of package.json whose paths are for the package's own developers. */
const FOR_DEVELOPERS =
  /^(?:name|version|description|keywords|scripts|files|directories|repository|sideEffects|source|types|typings|typesVersions|man|jest|ava|tap|nyc|c8|mocha|xo|tsd|standard|prettier|babel|eslint\w*|lint-staged|size-limit|bundle(?:size|watch)|release-it|auto-changelog|[tz]shy|wireit|testling|publishConfig|\w*[dD]ependencies)$/;
const SCRIPT = /\.(?:[cm]?[jt]sx?|node|wasm|json)$/;
const TOOL_SETTINGS = /^(?:\.|(?:grunt|gulp|jake)file\.)|\.conf(?:ig)?\.[\w.]+$/i;

function stringsIn(value: unknown): string[] {
  const pending = [value];
  for (const each of pending)
    if (typeof each === 'object' && each !== null) for (const inner of Object.values(each)) pending.push(inner);
  return [...new Set(pending.filter((each) => typeof each === 'string'))];
}

const isPattern = (target: string) => target.includes('*') || target.endsWith('/');

/** The files that a target with a `*` stands for, each with what the `*` is then. */
function matchesOf(files: FileTree, target: string): [path: string, star: string][] {
  const [head = '', ...rest] = posix.join('.', target.endsWith('/') ? `${target}*` : target).split('*');
  const tail = rest.at(-1) ?? '';
  // Every `*` of a target stands for the same text.
  const starOf = (middle: string) => middle.slice(0, (middle.length - rest.slice(0, -1).join('').length) / rest.length);
  return files
    .expand(`${posix.dirname(`${head}x`)}/**`)
    .filter((path) => path.startsWith(head) && path.endsWith(tail))
    .map((path) => [path, starOf(path.slice(head.length, path.length - tail.length))]);
}

/** The subpaths of `exports`, such as `.` or `./client`. One that a pattern gives comes with the file that it matched. */
export const subpathsIn = oncePer((files: FileTree): Map<string, string | null> => {
  const listed = Object.entries(exportsOf(manifestIn(files, '.') ?? {}) ?? { '.': '.' });
  const matched = listed.flatMap(([key, value]) =>
    (key.includes('*') ? [...new Set([...targetsIn(value, FOR_USERS), ...targetsIn(value, /^/)])] : [])
      .flatMap((target) => (target ? matchesOf(files, target) : []))
      .filter(([path, star]) => SCRIPT.test(path) && !isDeclarationFile(star))
      .map(([path, star]) => [key.replace('*', () => star), path] as const),
  );
  // A narrower pattern may forbid what a wider one matches.
  const isOffered = ([subpath]: readonly [string, string]) =>
    offeredAs(files, subpath, 'any').length > 0 || offeredAs(files, subpath, 'types').length > 0;
  const spelt = listed.filter(([key, value]) => !key.includes('*') && targetsIn(value, /^/).some(Boolean));
  return new Map([...[...new Map(matched)].filter(isOffered), ...spelt.map(([key]) => [key, null] as const)]);
});

/** The subpaths that the README shows how to import. */
export function documentedSubpaths(files: FileTree, name = files.name): string[] {
  const readme = files.folders.get('.')!.find((path) => /^readme(?:\.\w+)?$/i.test(path)) ?? '';
  const words = new Set(files.text(readme)?.split(/["'`]/));
  return [...words].flatMap((word) =>
    word.startsWith(`${name}/`) && word.length < 200 ? `.${word.slice(name!.length)}` : [],
  );
}

const neighboursIn = (files: FileTree, folder: string) =>
  (files.folders.get(folder) ?? [])
    .filter((path) => /\.[cm]?js$/.test(path) || (folder !== '.' && files.folders.has(path)))
    .flatMap((path) => filesAt(files, path, 'every'))
    .filter((path) => !isNamedAsTest(path, files) && !TOOL_SETTINGS.test(posix.basename(path)));

export const entryPoints = oncePer((files: FileTree): Map<string, Start> => {
  const [found, manifest] = [new Map<string, Start>(), manifestIn(files, '.')];
  if (!manifest) return found;
  /** Node runs whatever `isForNode`, whatever it is called. */
  function add(paths: string[], reason: string, rank: number, isForNode = false): void {
    for (const path of isForNode ? paths : paths.filter((each) => SCRIPT.test(each) && !isDeclarationFile(each)))
      found.set(path, { reason: found.get(path)?.reason ?? reason, rank: Math.max(rank, found.get(path)?.rank ?? 0) });
  }
  // A pattern opens every file that it matches, but only one that spells out a test's folder means the tests.
  const opened = (target: string) =>
    matchesOf(files, target).flatMap(([path, star]) =>
      isNamedAsTest(path.slice(path.lastIndexOf(star)), files) ? [] : path,
    );
  const named = (target: string) => (target.includes('*') ? opened(target) : filesAt(files, target, 'every'));
  const isSealed = exportsOf(manifest) !== null;
  for (const [field, value] of Object.entries({ main: null, ...manifest })) {
    if (FOR_DEVELOPERS.test(field)) continue;
    const [reason, targets] = [`named by "${field}" in package.json`, stringsIn(value)];
    const isMain = /^(?:main|module|browser)$/.test(field);
    const rank = isMain && !isSealed ? RANKS.main : isMain || field === 'bin' ? RANKS.named : RANKS.open;
    const meant = field === 'imports' ? targets : targets.filter((each) => !each.includes('*'));
    if (field !== 'exports') add(meant.flatMap(named), reason, rank, field === 'main' || field === 'bin');
    if (field !== 'exports' || !isSealed) continue;
    const open = new Set(targets.filter(isPattern).flatMap(opened));
    add(meant.filter(isPattern).flatMap(opened), reason, RANKS.open);
    for (const [subpath, match] of subpathsIn(files)) {
      const paths = offeredAs(files, subpath, 'any').filter((path) => !match || open.has(path));
      // A file that goes by its own path could be imported just so before the package had `exports`.
      const [own] = filesAt(files, subpath, 'node');
      for (const path of paths) add([path], reason, match !== null || path === own ? RANKS.open : RANKS.named, !match);
      // Sources stand under a condition that only the package's own developers set.
      const built = paths.filter((path) => !isTyped(path) || paths.length === 1);
      if (subpath === '.') add(built, reason, RANKS.main, true);
    }
  }
  const { directories, oclif } = manifest as Record<string, Record<string, unknown> | undefined>;
  for (const folder of stringsIn([directories?.bin, oclif?.commands]))
    add(files.expand(posix.join(folder, '**')), 'a command', RANKS.named, true);
  if (isSealed) return found;
  add(offeredAs(files, '.', 'any'), "the package's main file", RANKS.open);
  add(offeredAs(files, '.', 'require').slice(0, 1), "the package's main file", RANKS.main, true);
  if (found.size === 0) return found;
  // Without `exports` any file can be imported. `lodash/fp/map` in the README speaks for its neighbours.
  const documented = documentedSubpaths(files).flatMap((subpath) => filesAt(files, subpath, 'every'));
  const folders = new Set(documented.map((path) => posix.dirname(path.replace(/\/index\.\w+$/, ''))));
  const shown = [...documented, ...[...folders].flatMap((folder) => neighboursIn(files, folder))];
  add(shown, 'the README shows how to import it or a file beside it', RANKS.open);
  add(neighboursIn(files, '.'), "at the package's root, so it can be imported by its name", RANKS.open);
  for (const path of files.named.get('package.json') ?? []) {
    const { name, main, module, browser } = manifestIn(files, posix.dirname(path)) ?? {};
    const isSubpath = typeof name !== 'string' || name.startsWith(files.name ?? '');
    if (!isSubpath || isNamedAsTest(path, files) || path.includes('node_modules/')) continue;
    for (const target of stringsIn([main, module, browser]))
      add(filesAt(files, posix.join(posix.dirname(path), target), 'every'), `named by ${path}`, RANKS.open);
  }
  return found;
});

/** A condition of the package's own, such as `source`, is for its developers and may name what is never shipped. */
const FOR_USERS = /^(?:[.#].*|import|require|default|node|node-addons|module|module-sync|browser|types|production)$/;
const MAX_PATTERNS = 100;

/** What package.json promises and the package does not ship. */
export function missingTargets(files: FileTree): [field: string, target: string][] {
  const json = manifestIn(files, '.') ?? {};
  let patterns = 0;
  const isShipped = (target: string) =>
    isPattern(target)
      ? ++patterns > MAX_PATTERNS || matchesOf(files, target).length > 0
      : files.has(posix.normalize(target));
  const isFound = (target: string) =>
    filesAt(files, target, 'node').length + filesAt(files, target, 'types').length > 0;
  const inMap = (map: unknown) => stringsIn(targetsIn(map, FOR_USERS)).filter((target) => target.startsWith('./'));
  // `npm init` writes this "main" into packages that have no code.
  const plain = ['main', 'module', ...(json.typesVersions ? [] : ['types', 'typings'])].filter(
    (field) => json[field] && !(field === 'main' && json.main === 'index.js' && (json.exports ?? json.bin)),
  );
  const lacking = (field: string, targets: string[], isThere: (target: string) => boolean) =>
    targets.filter((target) => !isThere(target)).map((target): [string, string] => [field, target]);
  return [
    ...lacking('exports', inMap(json.exports), isShipped),
    // Only the package's own build imports its types.
    ...lacking('imports', inMap(json.imports), (target) => target.endsWith('.ts') || isShipped(target)),
    ...plain.flatMap((field) => lacking(field, stringsIn(json[field]), isFound)),
    ...lacking('bin', stringsIn(json.bin), isShipped),
  ];
}

const JSON_TOKEN = /("[^"\\]*(?:\\[^][^"\\]*)*(?:"|\\?$))(\s*:)?|[{}[\],]|\w+/g;
const DECIDES = /^(?:main|module|browser|react-native|exports|imports|bin|type|scripts\/(?:pre|post)?install)$/;

/** The fields of a package.json that decide what loads. */
export function loadingFields(text: string): Extent[] {
  const fields: Extent[] = [];
  const open = [{ key: '', start: 0, end: 0 }];
  for (const { 0: token, 1: key = '', 2: colon, index } of text.matchAll(JSON_TOKEN)) {
    const field = open.at(-1)!;
    if (/^[,}\]]$/.test(token)) {
      const path = open.length === 2 ? field.key : open.length === 3 ? `${open[1]!.key}/${field.key}` : '';
      if (DECIDES.test(path)) fields.push({ start: field.start, end: field.end });
      if (token !== ',' && open.length > 1) open.pop();
    } else if (token === '{' || token === '[') open.push({ key: '', start: index, end: index });
    else if (colon) Object.assign(field, { key: unescaped(key.slice(1, -1)), start: index });
    open.at(-1)!.end = index + token.length;
  }
  return fields;
}
