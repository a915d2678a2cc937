// Which files are which modules, and which of them an import runs.
import { posix } from 'node:path';
import { oncePer } from '../../model/once';
import { type FileTree, foldersAround, isWheel } from '../loading';

export interface ModuleFiles {
  /** The source and the stub, those of them that exist. */
  paths: string[];
  /** A file to point at. */
  path: string;
  isPackage: boolean;
  /** Its file of compiled code, if it has one. */
  compiled: string | null;
  children: Set<string>;
}

const MODULE_FILE = /^((?:[^/]+\/)*)([^/.]+)(\.pyi?|\.pyx|(?:\.[\w-]+)?\.(?:so|pyd))$/;
/** An installer puts the files of this folder beside those of the root. */
const installedPath = (path: string) => path.replace(/^[^/]+\.data\/(?:pure|plat)lib\//, '');

/** The modules that some paths below `root` make, by their names. The empty name holds the top-level ones. */
function modulesAmong(paths: Iterable<string>, root: string, separator: string): Map<string, ModuleFiles> {
  const modules = new Map<string, ModuleFiles>();
  for (const path of paths) {
    const [, folders, stem = '', extension = ''] = MODULE_FILE.exec(installedPath(path.slice(root.length))) ?? [];
    if (folders === undefined) continue;
    const parts = [...folders.split('/').slice(0, -1), ...(stem === '__init__' ? [] : [stem])];
    for (let depth = 0; depth <= parts.length; depth++) {
      const name = parts.slice(0, depth).join(separator);
      if (!modules.has(name))
        modules.set(name, { paths: [], path, isPackage: false, compiled: null, children: new Set() });
      const module = modules.get(name)!;
      module.isPackage ||= depth < parts.length || stem === '__init__';
      if (depth < parts.length) module.children.add(parts[depth]!);
      else if (/^\.pyi?$/.test(extension)) Object.assign(module, { path, paths: [...module.paths, path].toSorted() });
      else module.compiled = path;
    }
  }
  return modules;
}

/** The folder of a package whose content is installed: the root, or an sdist's `src/` or `lib/`. */
const installedRootOf = oncePer(
  (files: FileTree) =>
    (isWheel(files) ? [] : ['src/', 'lib/', 'Lib/']).find(
      (folder) =>
        !files.has(`${folder}__init__.py`) && files.expand(`${folder}**`).some((path) => path.endsWith('.py')),
    ) ?? '',
);

/** What an sdist holds beside its packages. */
const NOT_INSTALLED =
  /^(?:setup|conftest|noxfile|versioneer)\.py$|^(?:tests?|testing|docs?|examples?|scripts|tools|benchmarks?)\//;

/** The modules that the package's users can import, by their dotted names. */
export const installedModules = oncePer((files: FileTree): Map<string, ModuleFiles> => {
  const root = installedRootOf(files);
  const isInstalled = (path: string) =>
    path.startsWith(root) &&
    (isWheel(files) || !NOT_INSTALLED.test(path)) &&
    /^(?:\w[\w-]*\/)*\w+\.[^/]*$/.test(installedPath(path));
  return modulesAmong([...files.entries.keys()].filter(isInstalled), root, '.');
});

/** Every module, installed or not, by its path without an ending. */
const modulesOf = oncePer((files: FileTree) => modulesAmong(files.entries.keys(), '', '/'));

/** The parts of the name that `from` stands for in a package with the parts `holder`. It may start with dots. */
function absoluteParts(from: string, holder: string[]): string[] {
  const dots = /^\.*/.exec(from)![0].length;
  return [...holder.slice(0, dots && Math.max(0, holder.length - dots + 1)), ...from.split('.')].filter(Boolean);
}

/** The full name of the module that the module `importer` calls `from`. */
export const absoluteModule = (modules: Map<string, ModuleFiles>, from: string, importer: string): string =>
  absoluteParts(from, importer.split('.').slice(0, modules.get(importer)?.isPackage ? undefined : -1)).join('.');

/** A package comes before a file of its name. A folder with no file of its own goes by its path and a slash. */
function fileOf(files: FileTree, place: string): string | undefined {
  const module = modulesOf(files).get(place);
  return module && (module.paths.findLast((path) => path.endsWith('.py')) ?? module.compiled ?? `${place}/`);
}

/** The files that run, outermost first, for the module at a path that has no ending. Empty if there is none. */
export function filesOnWayTo(files: FileTree, parts: string[], rootDepth = 0): string[] {
  if (!modulesOf(files).has(parts.join('/'))) return [];
  return parts.map((_, at) => fileOf(files, parts.slice(0, at + 1).join('/'))!).slice(rootDepth);
}

/** Outside a wheel, any folder around the importer that is no package may be on Python's path, and so may its `src`. */
function rootsFor(files: FileTree, importer: string | null): string[] {
  if (importer === null || isWheel(files)) return [installedRootOf(files)];
  const around = foldersAround(importer).filter((folder) => folder === '.' || !files.has(`${folder}/__init__.py`));
  return [...around.flatMap((folder) => [folder, `${folder}/src`]), installedRootOf(files)];
}

const partsOf = (folder: string) => folder.split('/').filter((part) => part !== '' && part !== '.');

export function resolveModule(files: FileTree, module: string, importer: string | null): string[] {
  if (module.startsWith('.')) {
    const parts = absoluteParts(module, partsOf(posix.dirname(installedPath(importer ?? ''))));
    return parts.length > 0 ? filesOnWayTo(files, parts) : [fileOf(files, '') ?? []].flat();
  }
  const found = (module === '' ? [] : rootsFor(files, importer))
    .map(partsOf)
    .map((root) => filesOnWayTo(files, [...root, ...module.split('.')], root.length));
  // Python takes a folder without `__init__.py` only when no other place has the module.
  return found.find((paths) => files.has(paths.at(-1) ?? '')) ?? found.find((paths) => paths.length > 0) ?? [];
}

export function submodulesOf(files: FileTree, path: string): Map<string, string> {
  const place = installedPath(path).replace(/(?:(?:^|\/)__init__)?\.[^/]{0,80}$|\/$/, '');
  const children = [...(modulesOf(files).get(place)?.children ?? [])];
  return new Map(children.map((child) => [child, fileOf(files, posix.join(place, child))!]));
}
