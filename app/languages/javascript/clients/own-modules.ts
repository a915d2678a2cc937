// How a project's scripts import one another.
import { posix } from 'node:path';
import stripJsonComments from 'strip-json-comments';
import { oncePer } from '../../../model/once';
import { type OwnModules, type ProjectFiles, sieveFor } from '../../usage';

const ENDINGS = ['', '.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs', '.d.ts'];
/** No package has such a name, so it is a bundler's alias for a folder of the project. */
const ALIAS = /^(?:[@~#$]\/|[~#$])/;
const MAX_EXTENDS = 4;

interface Aliases {
  baseUrl?: string;
  /** The folder that `paths` start from, without a `baseUrl`. */
  folder?: string;
  paths?: Record<string, unknown>;
}

function aliasesIn(project: ProjectFiles, path: string, depth = 0): Aliases {
  try {
    const json = stripJsonComments(project.text(path)!, { trailingCommas: true });
    const { extends: base, compilerOptions: options } = JSON.parse(json) as {
      extends?: unknown;
      compilerOptions?: Aliases;
    };
    const folder = posix.dirname(path);
    const inherits = typeof base === 'string' && base.startsWith('.') && depth < MAX_EXTENDS;
    return {
      ...(inherits && aliasesIn(project, posix.join(folder, base.replace(/(?:\.json)?$/, '.json')), depth + 1)),
      ...(options?.baseUrl && { baseUrl: posix.join(folder, options.baseUrl) }),
      ...(options?.paths && { folder, paths: options.paths }),
    };
  } catch {
    return {};
  }
}

const aliasesByFolder = oncePer((_: ProjectFiles) => new Map<string, Aliases>());

function aliasesFor(project: ProjectFiles, folder: string): Aliases {
  const known = aliasesByFolder(project);
  if (!known.has(folder)) {
    const config = ['tsconfig.json', 'jsconfig.json'].map((name) => posix.join(folder, name)).find(project.has);
    const outer = () => (folder === '.' ? {} : aliasesFor(project, posix.dirname(folder)));
    known.set(folder, config ? aliasesIn(project, config) : outer());
  }
  return known.get(folder)!;
}

function candidatesFor(target: string): string[] {
  const stems = [target, target.replace(/\.[cm]?jsx?$/, ''), posix.join(target, 'index')];
  // A path that ends with a slash means the folder's index.
  return stems.flatMap((stem) => (stem.endsWith('/') ? [] : ENDINGS.map((ending) => stem + ending)));
}

const stemOf = (path: string) => posix.basename(path).split('.')[0]!;

function resolve(module: string, importer: string, project: ProjectFiles): string | undefined {
  const folder = posix.dirname(importer);
  if (module.startsWith('.')) return candidatesFor(posix.join(folder, module)).find(project.has);
  const { baseUrl, folder: from = '.', paths = {} } = aliasesFor(project, folder);
  const mapped = Object.entries(paths).flatMap(([pattern, targets]) => {
    const [head = '', tail] = pattern.split('*');
    if (tail === undefined ? module !== head : !(module.startsWith(head) && module.endsWith(tail))) return [];
    const star = module.slice(head.length, module.length - (tail?.length ?? 0));
    return [targets].flat().map((target) =>
      posix.join(
        baseUrl ?? from,
        String(target).replace('*', () => star),
      ),
    );
  });
  const found = [...mapped, ...(baseUrl ? [posix.join(baseUrl, module)] : [])].flatMap(candidatesFor).find(project.has);
  if (found || !ALIAS.test(module)) return found;
  const endings = candidatesFor(module.replace(ALIAS, '')).map((each) => `/${each}`);
  return [stemOf(module.replace(ALIAS, '')), 'index']
    .flatMap(project.withStem)
    .find((path) => endings.some((ending) => `/${path}`.endsWith(ending)));
}

const SPECIFIER = /\b(?:from|import|require)[\s(]{0,20}["'`]([^"'`\n]{1,300})/g;

function mayImport(paths: readonly string[], project: ProjectFiles) {
  const wanted = new Set(paths);
  const stems = new Set(paths.map(stemOf));
  for (const path of paths) if (stemOf(path) === 'index') stems.add(stemOf(posix.dirname(path))).add('');
  // An index is also imported as `.` or `..`, with no name at all.
  const mayHold = sieveFor([...stems].flatMap((stem) => stem || ["'.", '".', '`.', "/'", '/"', '/`']));
  return (bytes: Buffer, importer: string) => {
    if (!mayHold(bytes)) return false;
    for (const [, module] of bytes.toString().matchAll(SPECIFIER))
      if (stems.has(stemOf(module!.replace(ALIAS, ''))) && wanted.has(resolve(module!, importer, project) ?? ''))
        return true;
    return false;
  };
}

export const OWN_SCRIPTS: OwnModules = { resolve, mayImport };
