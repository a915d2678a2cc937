import { DEFAULT_SOURCE } from '../../model/releases';
import type { LockFormat, LockedSource } from '../lock-format';
import { entriesOf, tableIn, textIn } from '../manifest';
import { type TomlTable, askedByProject, hashesOfFiles, lockedName, nameAndVersion, tablesIn } from './lock-tables';

function sourceOf({ type, url, resolved_reference: commit }: TomlTable): LockedSource {
  if (type === undefined || type === 'legacy') return { kind: 'registry', url: textIn(url) ?? DEFAULT_SOURCE };
  if (type === 'git') return { kind: 'git', url: `${String(url)}#${String(commit)}` };
  return { kind: type === 'url' ? 'url' : 'path', url: String(url) };
}

export const poetryLock: LockFormat = {
  fileName: 'poetry.lock',
  ecosystem: 'pypi',
  recognise: ({ toml }) => 'content-hash' in tableIn(toml()?.metadata),
  read(lock) {
    const asked = askedByProject(lock);
    // Before its version 2, the format kept all files in one table at the end.
    const listed = new Map(
      entriesOf(tableIn(lock.toml()!.metadata).files).map(([name, files]) => [lockedName(name), files]),
    );
    const entries = tablesIn(lock.toml()!.package).map((entry) => ({
      ...nameAndVersion(entry),
      source: sourceOf(tableIn(entry.source)),
      direct: asked && asked.has(lockedName(entry.name)),
      hashes: hashesOfFiles(tablesIn(entry.files ?? listed.get(lockedName(entry.name)))),
    }));
    return { entries };
  },
};
