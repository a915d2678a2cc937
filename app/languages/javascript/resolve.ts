// Which file an import of a package leads to, by the rules of Node and of the TypeScript compiler.
import { posix } from 'node:path';
import satisfies from 'semver/functions/satisfies.js';
import { type Entry, textOf } from '../../archive/entry';
import { oncePer } from '../../model/once';
import type { Loader } from '../surface';
import { locate } from './entry-points';

type Files = { entries: Map<string, Entry> };
type Table = Record<string, unknown>;

/** The compiler whose entry in `typesVersions` is taken. */
const TYPESCRIPT = '5.9.0';
const MAX_CONDITIONS_DEPTH = 16;

const tableOf = (value: unknown): Table => (typeof value === 'object' && value !== null ? (value as Table) : {});

const parsed = oncePer((entry: Entry): Table => {
  try {
    return tableOf(JSON.parse(textOf(entry)));
  } catch {
    return {};
  }
});

function packageJsonIn({ entries }: Files, folder: string): Table | undefined {
  const entry = entries.get(posix.join(folder, 'package.json'));
  return entry && parsed(entry);
}

/** Those with the longest head come first. */
const patternsIn = oncePer((map: Table) =>
  Object.keys(map)
    .filter((each) => each.includes('*'))
    .sort((a, b) => b.indexOf('*') - a.indexOf('*') || b.length - a.length),
);

/** The entry of a map of subpaths that a key takes: its own, or else the pattern with the longest head. */
function matchIn(map: Table, key: string): { target: unknown; star: string } | undefined {
  if (Object.hasOwn(map, key) && !key.includes('*')) return { target: map[key], star: '*' };
  const pattern = patternsIn(map).find((each) => {
    const [head, tail] = each.split('*');
    return key.startsWith(head!) && key.endsWith(tail!) && key.length >= each.length;
  });
  if (pattern === undefined) return undefined;
  const at = pattern.indexOf('*');
  return { target: map[pattern], star: key.slice(at, key.length - (pattern.length - at - 1)) };
}

/** The paths that the conditions allow, in the order in which they are tried. Null forbids the subpath. */
function allowedTargets(target: unknown, conditions: string[], depth = 0): (string | null)[] {
  if (target === null || typeof target === 'string') return [target];
  const entries = depth > MAX_CONDITIONS_DEPTH ? [] : Object.entries(tableOf(target));
  return entries
    .filter(([condition]) => Array.isArray(target) || condition === 'default' || conditions.includes(condition))
    .flatMap(([, inner]) => allowedTargets(inner, conditions, depth + 1));
}

function pathsInMap(map: Table, key: string, conditions: string[]): (string | null)[] {
  const match = matchIn(map, key);
  return allowedTargets(match?.target, ['node', ...conditions]).map(
    (path) => path && posix.normalize(path.replaceAll('*', () => match!.star)),
  );
}

/** Unlike Node, the compiler goes on to the next condition when a file is missing. */
function declarationsAmong(files: Files, paths: (string | null)[]): string | undefined {
  return paths[0] === null
    ? undefined
    : paths.map((path) => path && locate(files, path, true)).find(Boolean) || undefined;
}

function resolveMapped(files: Files, map: Table, key: string, loader: Loader): string | undefined {
  if (loader === 'types')
    return declarationsAmong(
      files,
      ['import', 'require'].flatMap((way) => pathsInMap(map, key, ['types', way])),
    );
  const [path] = pathsInMap(map, key, [loader, 'module-sync']);
  return path && files.entries.has(path) ? path : undefined;
}

function resolveByPath(files: Files, path: string, loader: Loader): string | undefined {
  const { types, typings, main } = packageJsonIn(files, path) ?? {};
  const typed = loader === 'types';
  const named = (typed ? [types, typings, main] : [main]).flatMap((each) =>
    typeof each === 'string' && each !== '' ? posix.join(path, each) : [],
  );
  if (!typed) {
    const endings = ['', '.js', '.json', '.node'];
    const asIndex = (folder: string) => endings.slice(1).map((ending) => posix.join(folder, `index${ending}`));
    const asFile = (stem: string) => endings.map((ending) => stem + ending);
    const candidates = [
      ...asFile(path),
      ...named.flatMap((each) => [...asFile(each), ...asIndex(each)]),
      ...asIndex(path),
    ];
    return candidates.find((each) => files.entries.has(each));
  }
  const versions = Object.entries(tableOf(packageJsonIn(files, '.')?.typesVersions));
  const redirections = tableOf(versions.find(([range]) => satisfies(TYPESCRIPT, range))?.[1]);
  const redirected = (each: string) => {
    const match = matchIn(redirections, each);
    return [match?.target ?? []].flat().map((target) => String(target).replace('*', () => match!.star));
  };
  const candidates = path === '.' ? [...named, 'index'] : [...named, path];
  return [...candidates.flatMap(redirected), ...candidates].map((each) => locate(files, each, true)).find(Boolean);
}

/** Whether the package has `exports`, and so offers nothing else. */
export const isSealed = (files: Files): boolean => (packageJsonIn(files, '.')?.exports ?? null) !== null;

/** `./client` for `@scope/name/client`. */
export const subpathOf = (module: string): string => `.${module.replace(/^(?:@[^/]+\/)?[^/]+/, '')}`;

const exportsMapOf = oncePer(({ exports }: Table): Table =>
  Object.keys(tableOf(exports)).some((key) => key.startsWith('.')) ? tableOf(exports) : { '.': exports },
);

/** `subpath` is `.` or starts with `./`. */
export function resolveSubpath(files: Files, subpath: string, loader: Loader): string | undefined {
  if (!isSealed(files)) return resolveByPath(files, posix.normalize(subpath).replace(/\/$/, ''), loader);
  const map = exportsMapOf(packageJsonIn(files, '.')!);
  const found = resolveMapped(files, map, subpath, loader);
  // With its older settings, the compiler knows nothing of `exports`.
  const isOffered = () => resolveMapped(files, map, subpath, 'import') ?? resolveMapped(files, map, subpath, 'require');
  return (
    found ?? (loader === 'types' && isOffered() ? resolveByPath(files, posix.normalize(subpath), loader) : undefined)
  );
}

/** The declarations that the compiler gives a CommonJS file. They may be others than those of a module. */
export function declarationsForRequire(files: Files, subpath: string): string | undefined {
  return isSealed(files)
    ? declarationsAmong(files, pathsInMap(exportsMapOf(packageJsonIn(files, '.')!), subpath, ['types', 'require']))
    : resolveSubpath(files, subpath, 'types');
}

/** For an import inside the package that starts with `#`, or with the package's own name. */
export function resolveOwnName(files: Files, specifier: string, loader: Loader): string | undefined {
  const { name, imports } = packageJsonIn(files, '.') ?? {};
  if (specifier.startsWith('#')) return resolveMapped(files, tableOf(imports), specifier, loader);
  const isOwn = typeof name === 'string' && `${specifier}/`.startsWith(`${name}/`);
  return isOwn ? resolveSubpath(files, `.${specifier.slice(name.length)}`, loader) : undefined;
}

/** Whether Node loads the file as an ES module. */
export function isEsModule(files: Files, path: string): boolean {
  if (!path.endsWith('.js')) return path.endsWith('.mjs');
  for (let folder = posix.dirname(path); ; folder = posix.dirname(folder)) {
    const nearest = packageJsonIn(files, folder);
    if (nearest || folder === posix.dirname(folder)) return nearest?.type === 'module';
  }
}
