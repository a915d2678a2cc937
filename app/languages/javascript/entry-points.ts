import { posix } from 'node:path';
import { type Entry, textOf } from '../../archive/entry';

/** One side's files. */
type Files = { entries: Map<string, Entry> };

export const isDeclarationFile = (path: string): boolean => /\.d\.[cm]?ts$/.test(path);

/** The file that a path stands for, as TypeScript (`typed`) or Node would look for it. */
export function locate({ entries }: Files, target: string, typed: boolean): string | undefined {
  const path = posix.normalize(target).replace(/\/$/, '');
  const stems = [path, posix.join(path, 'index')];
  const [, stem, flavour = ''] = /^(.*)\.([cm]?)[jt]sx?$/.exec(path) ?? [];
  const candidates = typed
    ? [
        ...(isDeclarationFile(path) ? [path] : []),
        `${stem}.d.${flavour}ts`,
        `${stem}.${flavour}ts`,
        ...stems.flatMap((each) => [`${each}.d.ts`, `${each}.ts`]),
      ]
    : [
        ...(/\.[cm]?jsx?$/.test(path) ? [path] : []),
        ...stems.flatMap((each) => [`${each}.js`, `${each}.cjs`, `${each}.mjs`]),
      ];
  return candidates.find((candidate) => entries.has(candidate));
}

interface Manifest {
  exports?: unknown;
  types?: unknown;
  typings?: unknown;
  main?: unknown;
  module?: unknown;
}

function manifestOf({ entries }: Files): Manifest {
  try {
    return (JSON.parse(textOf(entries.get('package.json')!)) as Manifest | null) ?? {};
  } catch {
    return {};
  }
}

/** Every path under a value of `exports`, whatever its conditions, with those for types first. */
function targetsOf(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (typeof value !== 'object' || value === null) return [];
  const conditions = Object.entries(value);
  const rank = (condition: string) =>
    condition === 'types' ? 0 : /^(?:node|import|require|default|\d+)$/.test(condition) ? 1 : 2;
  return conditions.toSorted(([a], [b]) => rank(a) - rank(b)).flatMap(([, inner]) => targetsOf(inner));
}

function expand(sources: Files, subpath: string, targets: string[]): [string, string[]][] {
  if (!subpath.includes('*')) return [[subpath, targets]];
  const stars = targets.flatMap((target) => {
    const [head = '', tail = ''] = posix.normalize(target).split('*');
    const paths = [...sources.entries.keys()].filter(
      (path) => path.startsWith(head) && path.endsWith(tail) && /\.[cm]?[jt]s$/.test(path),
    );
    return paths
      .filter((path) => tail !== '' || !isDeclarationFile(path))
      .map((path) => path.slice(head.length, path.length - tail.length));
  });
  return [...new Set(stars)].map((star) => [
    subpath.replace('*', () => star),
    targets.map((target) => target.replaceAll('*', () => star)),
  ]);
}

/** For each subpath that can be imported, such as `.` or `./client`, the paths that it may lead to. */
export function entryPoints(sources: Files): { subpaths: Map<string, string[]>; sealed: boolean } {
  const { exports, types, typings, main, module } = manifestOf(sources);
  const legacy = [types, typings, main, 'index', module].filter(
    (path): path is string => typeof path === 'string' && path !== '',
  );
  if (exports === undefined || exports === null) return { subpaths: new Map([['.', legacy]]), sealed: false };
  const bySubpath =
    typeof exports === 'object' && Object.keys(exports).some((key) => key.startsWith('.')) ? exports : { '.': exports };
  const listed = Object.entries(bySubpath).map(([subpath, value]) => [subpath, targetsOf(value)] as const);
  // A subpath that is spelt out wins over a pattern.
  const patternsFirst = listed.toSorted(([a], [b]) => Number(b.includes('*')) - Number(a.includes('*')));
  const subpaths = new Map(patternsFirst.flatMap(([subpath, targets]) => expand(sources, subpath, targets)));
  for (const [subpath, targets] of subpaths) if (targets.length === 0) subpaths.delete(subpath);
  subpaths.get('.')?.push(...legacy.filter(isDeclarationFile));
  return { subpaths, sealed: true };
}
