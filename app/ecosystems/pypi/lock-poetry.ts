import { anyOf, termsOfTable } from '../install-terms';
import { DEFAULT_SOURCE } from '../../model/releases';
import type { LockFormat, LockedSource } from '../lock-format';
import { entriesOf, listIn, tableIn, textIn } from '../manifest';
import { type TomlTable, hashesOfFiles, lockedName, nameAndVersion, projectGraph, tablesIn } from './lock-tables';

function sourceOf({ type, url, resolved_reference: commit }: TomlTable): LockedSource {
  if (type === undefined || type === 'legacy') return { kind: 'registry', url: textIn(url) ?? DEFAULT_SOURCE };
  if (type === 'git') return { kind: 'git', url: `${String(url)}#${String(commit)}` };
  return { kind: type === 'url' ? 'url' : 'path', url: String(url) };
}

/** Poetry 2 writes `groups`, and Poetry wrote `category` before 1.5. */
function isDev({ groups, category }: TomlTable): boolean | undefined {
  return (groups ?? category) === undefined ? undefined : ![...listIn(groups), category].includes('main');
}

// Poetry solves again among the locked packages, so what each of them needs only chooses among those.
const OF_A_PACKAGE = {
  harmless: anyOf(
    'name version description files source category groups optional pythonversions extras markers dependencies',
  ),
  choice: anyOf('develop'),
};

export const poetryLock: LockFormat = {
  fileName: 'poetry.lock',
  ecosystem: 'pypi',
  recognise: ({ toml }) => 'content-hash' in tableIn(toml()?.metadata),
  read(lock) {
    const packages = tablesIn(lock.toml()!.package);
    const { graph, placeOf } = projectGraph(lock, packages, ({ dependencies }) =>
      entriesOf(dependencies).map(([name]) => lockedName(name)),
    );
    // Before its version 2, the format kept all files in one table at the end.
    const listed = new Map(
      entriesOf(tableIn(lock.toml()!.metadata).files).map(([name, files]) => [lockedName(name), files]),
    );
    const entries = packages.map((entry) => ({
      ...nameAndVersion(entry),
      source: sourceOf(tableIn(entry.source)),
      ...placeOf(entry),
      dev: isDev(entry),
      terms: [
        ...termsOfTable(entry, OF_A_PACKAGE),
        ...termsOfTable(entry.source, { harmless: anyOf('type url (?:resolved)?reference') }),
      ],
      hashes: hashesOfFiles(tablesIn(entry.files ?? listed.get(lockedName(entry.name)))),
    }));
    return { entries, graph, terms: termsOfTable(lock.toml(), { harmless: anyOf('package metadata extras') }) };
  },
};
