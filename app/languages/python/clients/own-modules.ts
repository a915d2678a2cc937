// How a project's modules import one another.
import { posix } from 'node:path';
import type { OwnModules, ProjectFiles } from '../../usage';

function moduleAt(path: string, project: ProjectFiles): string | undefined {
  return [posix.join(path, '__init__.py'), `${path}.py`, `${path}/`].find(project.has);
}

function resolve(module: string, importer: string, project: ProjectFiles): string | undefined {
  const dots = /^\.*/.exec(module)![0].length;
  const path = module.slice(dots).replaceAll('.', '/');
  if (dots > 0) return moduleAt(posix.join(importer, ...Array<string>(Math.min(dots, 300)).fill('..'), path), project);
  // Any folder around the importer that is no package may be on Python's path, and so may its `src`.
  for (let folder = importer; folder !== '.';) {
    folder = posix.dirname(folder);
    if (folder !== '.' && project.has(`${folder}/__init__.py`)) continue;
    const found = moduleAt(posix.join(folder, path), project) ?? moduleAt(posix.join(folder, 'src', path), project);
    if (found) return found;
  }
  return undefined;
}

function submodule(holder: string, name: string, project: ProjectFiles): string | undefined {
  const folder = /^(.*\/|)(?:__init__\.py)?$/.exec(holder)?.[1];
  return folder === undefined ? undefined : moduleAt(posix.join(folder, name), project);
}

const IMPORT = /\b(?:from[ \t]([^\n]{0,300}?))?import[ \t]*(?:\(([^)]{0,5000})|([^\n]*))/g;

function mayImport(paths: readonly string[]) {
  const names = new Set(paths.map((path) => posix.basename(path.replace(/(?:\/__init__)?\.pyi?$/, ''))));
  const packages = paths.flatMap((path) => /^(.*\/|)__init__\.py$/.exec(path)?.[1] ?? []);
  return (text: string, importer: string) => {
    for (const [statement, from] of text.matchAll(IMPORT)) {
      if (statement.match(/\w+/g)!.some((word) => names.has(word))) return true;
      if (/^[. ]+$/.test(from ?? '') && packages.some((folder) => importer.startsWith(folder))) return true;
    }
    return false;
  };
}

export const OWN_MODULES: OwnModules = { resolve, submodule, mayImport };
