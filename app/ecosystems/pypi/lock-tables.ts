// What Python's lockfiles in TOML have in common.
import { parse } from 'smol-toml';
import { groupedBy } from '../../model/multimap';
import { parseHashes } from '../hashes';
import type { LockText, LockedSource } from '../lock-format';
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

/** The names that the pyproject.toml beside the lockfile asks for; null if there is none to read. */
export function askedByProject({ companion }: LockText): Set<string> | null {
  try {
    const toml = parse(companion('pyproject.toml') ?? '=');
    const [project, poetry] = [tableIn(toml.project), tableIn(tableIn(toml.tool).poetry)];
    const lists = [
      project.dependencies,
      ...Object.values(tableIn(project['optional-dependencies'])),
      ...Object.values(tableIn(toml['dependency-groups'])),
      ...Object.values(tableIn(tableIn(tableIn(toml.tool).pdm)['dev-dependencies'])),
    ];
    const keyed = [
      poetry.dependencies,
      poetry['dev-dependencies'],
      ...Object.values(tableIn(poetry.group)).map((group) => tableIn(group).dependencies),
    ];
    return new Set(
      [
        ...lists.flatMap(listIn).map((line) => /[\w.-]+/.exec(String(line))?.[0]),
        ...keyed.flatMap(entriesOf).map(([name]) => name),
      ].map(lockedName),
    );
  } catch {
    return null;
  }
}
