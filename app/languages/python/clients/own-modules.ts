// How a project's modules import one another.
import { posix } from 'node:path';
import { type OwnModules, type ProjectFiles, sieveFor } from '../../usage';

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

/** At the start of a statement, so that the word in a comment does not count. */
const IMPORT =
  /(?:^|[;:])[ \t]{0,200}(?:from\b([\w. \t\x80-\uffff]{0,300}?))?\bimport\b[ \t]{0,200}(?:\(([^)]{0,5000})|([^\n]{0,5000}))/gm;

/** The pattern is slow, so it is only tried from the lines that have the word. */
function* importStatements(text: string): Generator<RegExpExecArray> {
  for (let end = 0, at = text.indexOf('import'); at >= 0; at = text.indexOf('import', end)) {
    IMPORT.lastIndex = end + text.slice(end, at).lastIndexOf('\n') + 1;
    const statement = IMPORT.exec(text);
    if (!statement) return;
    end = IMPORT.lastIndex;
    yield statement;
  }
}

/** Every module that an import statement may load: `a` and `a.b`, for `import a.b` as for `from a import b`. */
function modulesNamed(from: string | undefined, list: string): string[] {
  const holder = from?.replace(/\s/g, '') ?? '';
  const start = /^\.*$/.test(holder) ? holder : `${holder}.`;
  const whole = [holder, ...(list.match(/[\p{ID_Continue}.]+/gu) ?? []).map((name) => start + name)];
  return whole.flatMap((module) => module.split('.').map((_, at, parts) => parts.slice(0, at + 1).join('.') || '.'));
}

function mayImport(paths: readonly string[], project: ProjectFiles) {
  const wanted = new Set(paths);
  const names = paths.map((path) => posix.basename(path.replace(/(?:\/__init__)?\.pyi?$/, '')));
  const packages = paths.flatMap((path) => /^(.*\/|)__init__\.py$/.exec(path)?.[1] ?? []);
  const [isName, mayHold] = [new Set(names), sieveFor(names, true)];
  return (bytes: Buffer, importer: string) => {
    const isInPackage = packages.some((folder) => importer.startsWith(folder));
    if (!isInPackage && !mayHold(bytes)) return false;
    const statements = bytes
      .toString()
      .replace(/^\ufeff/, '')
      .replace(/\\\r?\n/g, ' ');
    for (const [statement, from, enclosed, plain] of importStatements(statements)) {
      if (isInPackage && /^[. ]+$/.test(from ?? '')) return true;
      if (!statement.match(/\w+/g)!.some((word) => isName.has(word))) continue;
      const modules = modulesNamed(from, enclosed ?? plain!);
      if (modules.some((module) => wanted.has(resolve(module, importer, project) ?? ''))) return true;
    }
    return false;
  };
}

export const OWN_MODULES: OwnModules = { resolve, submodule, mayImport };
