// Which file an import leads to, by the rules of Node, of bundlers and of the TypeScript compiler.
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { resolveImports } from 'resolve-pkg-maps';
import satisfies from 'semver/functions/satisfies.js';
import stripJsonComments from 'strip-json-comments';
import { onceEach, oncePer } from '../../model/once';
import { type FileTree, type Way, beside, foldersAround } from '../loading';

type Table = Record<string, unknown>;

const tableOf = (value: unknown): Table => (typeof value === 'object' && value !== null ? (value as Table) : {});
export const isDeclarationFile = (path: string): boolean => /\.d\.[cm]?ts$/.test(path);
export const isTyped = (path: string): boolean => /\.[cm]?tsx?$/.test(path);

const tablesOf = oncePer((files: FileTree) =>
  onceEach((path: string): Table => {
    try {
      const text = files.text(path)!.trimStart();
      return tableOf(
        JSON.parse(path.endsWith('package.json') ? text : stripJsonComments(text, { trailingCommas: true })),
      );
    } catch {
      return {};
    }
  }),
);

/** Undefined for a file that is not there, and empty for one that does not parse. */
export const tableAt = (files: FileTree, path: string) => (files.has(path) ? tablesOf(files)(path) : undefined);

export const manifestIn = (files: FileTree, folder: string) => tableAt(files, posix.join(folder, 'package.json'));

/** The folder of the package.json that governs a file. */
const scopeOf = (files: FileTree, path: string) => foldersAround(path).find((each) => manifestIn(files, each)) ?? '.';

/** Whether Node loads the file as an ES module. */
export const isEsModule = (files: FileTree, path: string): boolean =>
  path.endsWith('.js') ? manifestIn(files, scopeOf(files, path))?.type === 'module' : path.endsWith('.mjs');

/** Whose endings are tried. A bundler takes the first that fits, and an entry point stands for `every` one. */
type Endings = 'node' | 'bundler' | 'every' | 'types';
const NODE_ENDINGS = ['.js', '.json', '.node'];
const ENDINGS = [...NODE_ENDINGS, '.mjs', '.cjs', '.jsx', '.ts', '.tsx', '.mts', '.cts'];
/** React Native's bundler and some others prefer these to the plain file. */
const PLATFORMS = ['native', 'ios', 'android', 'web', 'browser'].map((platform) => `.${platform}.js`);
const BUNDLERS_FIELDS = ['main', 'module', 'browser'];
const FIELDS = {
  node: ['main'],
  types: ['types', 'typings', 'main'],
  bundler: BUNDLERS_FIELDS,
  every: BUNDLERS_FIELDS,
};

function asFile(files: FileTree, path: string, endings: Endings): string[] {
  const ending = (all: string[], stem = path) => all.map((each) => stem + each).filter(files.has);
  const [, stem, flavour] = /^(.*)\.([cm]?)[jt]sx?$/.exec(path) ?? [];
  // TypeScript's sources import one another by the names that they will have.
  const sources = (all: string[]) => (stem === undefined ? [] : ending(all, stem));
  if (endings === 'types')
    return [
      ...ending(isDeclarationFile(path) ? [''] : []),
      ...sources([`.d.${flavour}ts`, `.${flavour}ts`]),
      ...ending(['.d.ts', '.ts']),
    ];
  if (files.has(path)) return [path];
  if (endings === 'node') return ending(NODE_ENDINGS);
  const found = ending(ENDINGS).slice(0, endings === 'every' ? undefined : 1);
  return [...found, ...ending(PLATFORMS), ...sources([`.${flavour}ts`, '.tsx'])];
}

/** The files that a path from the root can stand for, as a file or else as a folder. The one that is taken comes first. */
export function filesAt(files: FileTree, target: string, endings: Endings): string[] {
  const path = posix.normalize(target).replace(/\/$/, '');
  const own = target.endsWith('/') || path === '.' ? [] : asFile(files, path, endings);
  if (own.length > 0) return own;
  const manifest = manifestIn(files, path) ?? {};
  const names = FIELDS[endings].map((field) => manifest[field]).filter((name) => typeof name === 'string' && name);
  return [...names.flatMap((name) => [name as string, `${name as string}/index`]), 'index'].flatMap((name) =>
    asFile(files, posix.join(path, name), endings),
  );
}

const CONDITIONS = {
  require: /^(?:node|node-addons|module-sync|require|default)$/,
  import: /^(?:node|node-addons|module-sync|import|default)$/,
  types: /^(?:node|types|import|default)$/,
  typesForRequire: /^(?:node|types|require|default)$/,
  style: /^(?:style|sass|less|import|default)$/,
  any: /^(?!typ)/,
};
type Conditions = keyof typeof CONDITIONS;
const MAX_CONDITIONS_DEPTH = 64;
/** Node passes over a target that leaves its package. */
const INVALID_TARGET = /^\.\.(?:[/\\]|$)|[/\\](?:\.\.?|node_modules)(?:[/\\]|$)/i;

/** The targets that the conditions allow, in the order in which they are tried. Null forbids the subpath. */
export function targetsIn(value: unknown, conditions: RegExp, depth = 0): (string | null)[] {
  if (value === null || typeof value === 'string') return INVALID_TARGET.test(value ?? '') ? [] : [value];
  return (depth > MAX_CONDITIONS_DEPTH ? [] : Object.entries(tableOf(value)))
    .filter(([condition]) => Array.isArray(value) || conditions.test(condition))
    .flatMap(([, inner]) => targetsIn(inner, conditions, depth + 1));
}

/** The library would take a dollar sign for a part of a replacement. */
const escaped = (key: string) => key.replaceAll('$', '%24');
const listsOf = oncePer((_: Table) => new Map<Conditions, Record<string, string[]>>());

/**
 * What a map of subpaths gives for a key. The conditions are settled first, since the library follows only the first
 * that fits, while Node and the compiler go on past one that leads nowhere, and `any` needs them all.
 */
function mapped(map: Table, key: string, conditions: Conditions): string[] {
  const lists = listsOf(map);
  const listOf = (value: unknown) => {
    const targets = targetsIn(value, CONDITIONS[conditions]);
    if (conditions !== 'any' && targets[0] === null) return [];
    return targets.filter((each) => each !== null).slice(0, /^(?:require|import)$/.test(conditions) ? 1 : undefined);
  };
  if (!lists.has(conditions)) {
    const keys = Object.keys(map).filter((each) => each !== 'hasOwnProperty');
    lists.set(conditions, Object.fromEntries(keys.map((each) => [escaped(each), listOf(map[each])])));
  }
  try {
    return resolveImports(lists.get(conditions)!, escaped(key), []).map((target) => unescape(target));
  } catch {
    return [];
  }
}

function filesInMap(files: FileTree, folder: string, map: Table, key: string, conditions: Conditions): string[] {
  const found = mapped(map, key, conditions).flatMap((target) => {
    // Only `imports` may lead to another package.
    if (!target.startsWith('./'))
      return key.startsWith('#') ? inPackages(files, target, posix.join(folder, 'x'), conditions) : [];
    const path = posix.join(folder, files.has(posix.join(folder, target)) ? target : target.replace(/[?#].*/, ''));
    if (conditions === 'require' || conditions === 'import') return [path].filter(files.has);
    return filesAt(files, path, conditions === 'any' ? 'every' : 'types');
  });
  return found.length === 0 && conditions === 'types' ? filesInMap(files, folder, map, key, 'typesForRequire') : found;
}

/** By subpath. Null for a package without `exports`, which offers every file. */
export const exportsOf = oncePer(({ exports = null }: Table): Table | null => {
  if (exports === null) return null;
  return Object.keys(tableOf(exports)).some((key) => key.startsWith('.')) ? tableOf(exports) : { '.': exports };
});

export const isSealed = (files: FileTree): boolean => exportsOf(manifestIn(files, '.') ?? {}) !== null;

/** The compiler whose entry in `typesVersions` is taken. */
const TYPESCRIPT = '5.9.0';

/** The files that a package in a folder offers. `subpath` is `.` or starts with `./`. */
export function offeredAs(files: FileTree, subpath: string, conditions: Conditions, folder = '.'): string[] {
  const manifest = manifestIn(files, folder) ?? {};
  const [map, path] = [exportsOf(manifest), posix.join(folder, subpath, subpath === '.' ? '/' : '')];
  if (map) {
    const found = filesInMap(files, folder, map, subpath, conditions);
    // With its older settings, the compiler knows nothing of `exports`.
    const runs = (way: Conditions) => filesInMap(files, folder, map, subpath, way).length > 0;
    if (found.length > 0 || conditions !== 'types' || !(runs('import') || runs('require'))) return found;
  }
  if (!conditions.startsWith('types')) return filesAt(files, path, conditions === 'any' ? 'every' : 'node');
  const [, redirections] =
    Object.entries(tableOf(manifest.typesVersions)).find(([range]) => satisfies(TYPESCRIPT, range)) ?? [];
  const keys = subpath === '.' ? [...FIELDS.types.map((field) => manifest[field]), 'index'] : [subpath];
  const redirected = keys.flatMap((key) =>
    redirections && typeof key === 'string' ? mapped(tableOf(redirections), posix.normalize(key), 'any') : [],
  );
  return [...redirected.map((each) => posix.join(folder, each)), path].flatMap((each) => filesAt(files, each, 'types'));
}

/** What a stylesheet's import of a subpath leads to. Sass leaves out the ending, and the underscore of a partial. */
export function stylesheetAt(files: FileTree, subpath: string): string | undefined {
  const manifest = manifestIn(files, '.') ?? {};
  const map = exportsOf(manifest);
  const named = subpath === '.' ? [manifest.style, manifest.sass, manifest.main] : [];
  const spellings = (path: string) =>
    [path, posix.join(posix.dirname(path), `_${posix.basename(path)}`), `${path}/index`, `${path}/_index`].flatMap(
      (stem) => ['', '.css', '.scss', '.sass', '.less'].map((ending) => posix.normalize(stem + ending)),
    );
  // Sass and Less look in the package's folder, whatever its `exports` say.
  const paths = [
    ...(map ? mapped(map, subpath, 'style') : []),
    ...named.filter((each) => typeof each === 'string'),
    subpath,
  ];
  return paths.flatMap(spellings).find(files.has);
}

/** `./client` for `@scope/name/client`. */
export const subpathOf = (module: string): string => `.${module.replace(/^(?:@[^/]+\/)?[^/]+/, '')}`;

/** For a bare name: the importer's own package, one that is bundled, or the package as it will be installed. */
function inPackages(files: FileTree, module: string, importer: string, conditions: Conditions): string[] {
  const subpath = subpathOf(module);
  const name = module.slice(0, module.length - subpath.length + 1);
  const isNamed = (folder: string) => manifestIn(files, folder)?.name === name;
  const own = [scopeOf(files, importer)].filter((scope) => isNamed(scope) && exportsOf(manifestIn(files, scope)!));
  const bundled = (files.named.has('node_modules') ? foldersAround(importer) : [])
    .map((folder) => posix.join(folder, 'node_modules', name))
    .filter((folder) => files.folders.has(folder) || files.has(`${folder}.js`));
  const [folder] = [...own, ...bundled, ...['.'].filter(isNamed)];
  if (folder === undefined) return [];
  return files.folders.has(folder) ? offeredAs(files, subpath, conditions, folder) : filesAt(files, folder, 'node');
}

const MAX_EXTENDS = 4;
/** No package has such a name, so it is a bundler's alias for a folder of the project. */
const ALIAS = /^(?:[@~#$]\/|[~#$])/;

/** A tsconfig's `baseUrl` and `paths`, each with the folder that it counts from. */
function aliasesIn(files: FileTree, path: string, depth = 0): { base?: string; folder?: string; paths?: Table } {
  const { extends: bases = [], compilerOptions } = tableAt(files, path) ?? {};
  const { baseUrl, paths } = tableOf(compilerOptions);
  const inherited = (depth < MAX_EXTENDS ? [bases].flat().slice(-MAX_EXTENDS) : []).map((each) =>
    aliasesIn(files, beside(path, String(each).replace(/(?:\.json)?$/, '.json')), depth + 1),
  );
  return {
    ...(Object.assign({}, ...inherited) as object),
    ...(typeof baseUrl === 'string' && { base: beside(path, baseUrl) }),
    ...(paths !== undefined && { folder: posix.dirname(path), paths: tableOf(paths) }),
  };
}

const pathsFromRoot = oncePer((_: Table) => new Map<string, Table>());

/** Only a project has aliases: Node knows none, so a package's build has replaced them. */
function byAlias(files: FileTree, module: string, importer: string, endings: Endings): string[] {
  const configs = foldersAround(importer).flatMap((each) =>
    ['ts', 'js'].map((kind) => posix.join(each, `${kind}config.json`)),
  );
  const { base, folder = '.', paths = {} } = aliasesIn(files, configs.find(files.has) ?? '');
  const [known, from] = [pathsFromRoot(paths), base ?? folder];
  const fromRoot = ([key, list]: [string, unknown]) => [
    key,
    [list].flat().map((each) => posix.join(from, String(each))),
  ];
  if (!known.has(from)) known.set(from, Object.fromEntries(Object.entries(paths).map(fromRoot)) as Table);
  const [rest, ending] = [module.replace(ALIAS, ''), /\.[cm]?[jt]sx?$/];
  const guesses = (rest === module ? [] : ['', ...ENDINGS])
    .flatMap((each) => files.named.get(posix.basename(rest).replace(ending, '') + each) ?? [])
    .filter((path) => `/${path}`.replace(ending, '').endsWith(`/${rest.replace(ending, '')}`));
  const targets = [...mapped(known.get(from)!, module, 'any'), ...(base ? [posix.join(base, module)] : []), ...guesses];
  return targets.flatMap((each) => filesAt(files, each, endings));
}

function candidatesFor(files: FileTree, module: string, importer: string | null, way: Way): string[] {
  if (importer === null) return offeredAs(files, subpathOf(module), way);
  const endings = way === 'types' ? way : 'bundler';
  if (/^\.\.?(?:\/|$)/.test(module)) {
    // To `require` a specifier is a path, and to `import` it is an address.
    for (const written of new Set([module, unescape(module.replace(/[?#].*/, ''))])) {
      const path = posix.join(posix.dirname(importer), written, /(?:^|\/)\.\.?$/.test(written) ? '/' : '');
      const backInside = files.name && path.startsWith('../') && path.split(`../${files.name}/`)[1];
      const found = filesAt(files, backInside || path, endings);
      if (found.length > 0) return found;
    }
    return [];
  }
  const scope = module.startsWith('#') && scopeOf(files, importer);
  const found = scope
    ? filesInMap(files, scope, tableOf(manifestIn(files, scope)?.imports), module, way)
    : inPackages(files, module, importer, way);
  return found.length === 0 && files.isProject ? byAlias(files, module, importer, endings) : found;
}

export function resolveImport(files: FileTree, module: string, importer: string | null, way: Way): string[] {
  const found = candidatesFor(files, module, importer, way);
  // In a project, a script beside its TypeScript source was built from it.
  const source = (path: string) => (files.isProject && [path.replace(/js(x?)$/, 'ts$1')].find(files.has)) || path;
  return (way === 'any' ? found : found.slice(0, 1)).map(source);
}
