// What Python's lockfiles in TOML have in common.
import { parse } from 'smol-toml';
import { addTo, groupedBy } from '../../model/multimap';
import { type Term, termsOf } from '../install-terms';
import { parseHashes } from '../hashes';
import type { LockGraph, LockRoot, LockText, LockedSource } from '../lock-format';
import { entriesOf, listIn, tableIn, textIn } from '../manifest';
import { normaliseName } from './names';

export type TomlTable = Record<string, unknown>;

export const tablesIn = (list: unknown) => listIn(list).map(tableIn);
export const lockedName = (name: unknown) => normaliseName(textIn(name) ?? '') ?? textIn(name) ?? '';
export const lockedFiles = (entry: TomlTable) => tablesIn([entry.sdist, ...listIn(entry.wheels)]);
export const nameAndVersion = (entry: TomlTable) => ({
  name: lockedName(entry.name),
  version: textIn(entry.version) ?? '',
});
export const hashesOfFiles = (files: TomlTable[]) => files.flatMap(({ hash }) => parseHashes(textIn(hash) ?? ''));

/** An index keeps a release's files on one host. An installer fetches a file that is listed elsewhere all the same. */
export function strayFile(files: TomlTable[]): LockedSource | undefined {
  const urls = files.flatMap(({ url }) => textIn(url) ?? []);
  const byHost = [...groupedBy(urls.toReversed(), (url) => URL.parse(url)?.host).values()];
  return byHost.length > 1 ? { kind: 'url', url: byHost.toSorted((a, b) => a.length - b.length)[0]![0]! } : undefined;
}

/** An installer fetches a file from its address, whether or not that is the release's own and has a hash. */
export function oddFileTerms(entry: TomlTable, files: TomlTable[]): Term[] {
  const spelt = (text: string) => text.toLowerCase().replace(/%2b|%21|[-_.+!]+/g, '-');
  const start = spelt(`${textIn(entry.name)}-${textIn(entry.version)}-`);
  const odd = files.flatMap(({ url, path, hash, hashes }) => {
    const address = textIn(url ?? path);
    const name = spelt(
      address
        ?.replace(/[?#].*/s, '')
        .split('/')
        .at(-1) ?? start,
    );
    return address && !((hash ?? hashes) && name.startsWith(start)) ? address : [];
  });
  return termsOf(odd, ['file']);
}

/** Which hosts hold the files of an index. */
export function fileHostTerms(index: unknown, files: TomlTable[]): Term[] {
  const originOf = (url: unknown) => URL.parse(String(url))?.origin;
  const hosts = new Set(files.flatMap(({ url }) => originOf(url) ?? []));
  return termsOf([...hosts], [`files of ${originOf(index) ?? 'the index'}`], { kind: 'checksum' });
}

/** When each package is needed, and by which. The row of either end accounts for a change. */
export function needTerms(needs: unknown, path: string[]): Term[] {
  return tablesIn(needs).map(({ name, marker, extra }) => ({
    path: [...path, lockedName(name)],
    value: [extra, marker].flat().filter(Boolean).join(' ') || 'always',
    kind: 'choice',
    about: lockedName(name),
  }));
}

/** The name in a requirement such as `a[b] >= 1`. */
export const requiredName = (line: unknown) => lockedName(/[\w.-]+/.exec(textIn(line) ?? '')?.[0]);

/** What the pyproject.toml beside the lockfile asks for, each name being its node; null if there is none to read. */
function rootsOfProject({ companion }: LockText): LockRoot[] | null {
  try {
    const toml = parse(companion('pyproject.toml') ?? '=');
    const [project, tool] = [tableIn(toml.project), tableIn(toml.tool)];
    const poetry = tableIn(tool.poetry);
    const inLists = (...tables: unknown[]) =>
      tables.flatMap(entriesOf).flatMap(([, list]) => listIn(list).map(requiredName));
    const inKeys = (...tables: unknown[]) => tables.flatMap(entriesOf).map(([name]) => lockedName(name));
    const { main, ...groups } = tableIn(poetry.group);
    const production = [
      ...inLists([project.dependencies], project['optional-dependencies']),
      ...inKeys(poetry.dependencies, tableIn(main).dependencies),
    ];
    const development = [
      ...inLists(toml['dependency-groups'], tableIn(tool.pdm)['dev-dependencies']),
      ...inKeys(poetry['dev-dependencies'], ...Object.values(groups).map((group) => tableIn(group).dependencies)),
    ];
    return [production, development].flatMap((names) =>
      names.map((name) => ({ name, node: name, dev: names === development })),
    );
  } catch {
    return null;
  }
}

/** For a format that leaves what is direct to the project, and names a dependency without its version. */
export function projectGraph(
  lock: LockText,
  packages: TomlTable[],
  neededBy: (entry: TomlTable) => string[],
): { graph: LockGraph | undefined; placeOf(entry: TomlTable): { node: string; direct: boolean | null } } {
  const roots = rootsOfProject(lock);
  const asked = roots && new Set(roots.map(({ name }) => name));
  const needs = new Map<string, string[]>();
  for (const entry of packages) for (const name of neededBy(entry)) addTo(needs, lockedName(entry.name), name);
  return {
    graph: roots ? { roots, needs } : undefined,
    placeOf: ({ name }) => ({ node: lockedName(name), direct: asked && asked.has(lockedName(name)) }),
  };
}
