import { TareError } from '../../model/errors';
import { parseHashes } from '../hashes';
import type { LockFormat, LockedSource } from '../lock-format';
import { entriesOf, tableIn, textIn } from '../manifest';
import {
  type TomlTable,
  askedByProject,
  lockedFiles,
  lockedName,
  nameAndVersion,
  strayFile,
  tablesIn,
} from './lock-tables';

function pylockSource(entry: TomlTable): LockedSource {
  const [vcs, archive, directory] = [tableIn(entry.vcs), tableIn(entry.archive), tableIn(entry.directory)];
  if (entry.vcs) return { kind: 'git', url: `${String(vcs.url ?? vcs.path)}#${String(vcs['commit-id'])}` };
  if (archive.url) return { kind: 'url', url: String(archive.url) };
  const file = lockedFiles(entry).find(({ url, path }) => url ?? path);
  const path = archive.path ?? directory.path ?? (file?.url ? undefined : file?.path);
  return path ? { kind: 'path', url: String(path) } : { kind: 'registry', url: textIn(entry.index) ?? null };
}

export const pylock: LockFormat = {
  fileName: 'pylock.toml',
  ecosystem: 'pypi',
  recognise: ({ toml }) => typeof toml()?.['lock-version'] === 'string',
  read(lock) {
    if (!/^1(?:\.|$)/.test(String(lock.toml()!['lock-version'])))
      throw new TareError('its lock-version is newer than Tare reads');
    const asked = askedByProject(lock);
    const rows = tablesIn(lock.toml()!.packages).map((entry) => ({
      ...nameAndVersion(entry),
      source: strayFile(lockedFiles(entry)) ?? pylockSource(entry),
      direct: asked && asked.has(lockedName(entry.name)),
      hashes: [...lockedFiles(entry), tableIn(entry.archive)].flatMap(({ hashes }) =>
        entriesOf(hashes).flatMap(([algorithm, hex]) => parseHashes(`${algorithm}:${String(hex)}`)),
      ),
    }));
    return { entries: rows.filter(({ source }) => source.url !== '.') };
  },
};
