import type { Entry } from '../../archive/entry';

export interface ModuleFiles {
  /** The source and the stub, those of them that exist. */
  paths: string[];
  /** A file to point at. */
  path: string;
  isPackage: boolean;
  /** It is, at least in part, compiled code. */
  compiled: boolean;
  children: Set<string>;
}

const MODULE_FILE = /^((?:\w[\w-]*\/)*)(\w+)(\.pyi?|\.pyx|(?:\.[\w-]+)?\.(?:so|pyd))$/;
/** What an sdist holds beside its packages. */
const NOT_INSTALLED =
  /^(?:setup|conftest|noxfile|versioneer)\.py$|^(?:tests?|testing|docs?|examples?|scripts|tools|benchmarks?)\//;

/** Every module by its dotted name. The empty name holds the top-level ones. */
export function modulesOf(entries: Map<string, Entry>): Map<string, ModuleFiles> {
  const modules = new Map<string, ModuleFiles>();
  const paths = [...entries.keys()];
  const isBuilt = paths.some((path) => /^[^/]+\.dist-info\//.test(path));
  const root =
    (!isBuilt &&
      ['src/', 'lib/'].find(
        (folder) =>
          !entries.has(`${folder}__init__.py`) && paths.some((path) => path.startsWith(folder) && path.endsWith('.py')),
      )) ||
    '';
  for (const path of paths) {
    const installed = path.startsWith(root) && (isBuilt || !NOT_INSTALLED.test(path));
    const match =
      installed && MODULE_FILE.exec(path.slice(root.length).replace(/^[^/]+\.data\/(?:pure|plat)lib\//, ''));
    if (!match) continue;
    const [, folders = '', stem = '', extension = ''] = match;
    const parts = [...folders.split('/').slice(0, -1), ...(stem === '__init__' ? [] : [stem])];
    for (let depth = 0; depth <= parts.length; depth++) {
      const name = parts.slice(0, depth).join('.');
      const module = modules.get(name) ?? {
        paths: [],
        path,
        isPackage: false,
        compiled: false,
        children: new Set<string>(),
      };
      modules.set(name, module);
      module.isPackage ||= depth < parts.length || stem === '__init__';
      if (depth < parts.length) module.children.add(parts[depth]!);
      else if (/^\.pyi?$/.test(extension)) Object.assign(module, { path, paths: [...module.paths, path].toSorted() });
      else module.compiled = true;
    }
  }
  return modules;
}

/** The full name of the module that `importer` calls `from`, which may start with dots. */
export function absoluteModule(modules: Map<string, ModuleFiles>, from: string, importer: string): string {
  const dots = /^\.*/.exec(from)![0].length;
  if (dots === 0) return from;
  const parts = importer.split('.');
  const kept = parts.length - dots + (modules.get(importer)?.isPackage ? 1 : 0);
  return [...parts.slice(0, Math.max(0, kept)), from.slice(dots)].filter(Boolean).join('.');
}
