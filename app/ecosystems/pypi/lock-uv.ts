import { TareError } from '../../model/errors';
import { type LockFormat, type LockedSource, unknownEntry } from '../lock-format';
import { tableIn, textIn } from '../manifest';
import { type TomlTable, hashesOfFiles, lockedFiles, nameAndVersion, strayFile, tablesIn } from './lock-tables';

function sourceOf({ name, source }: TomlTable): LockedSource {
  // The first releases of uv wrote `kind+address`.
  const [, kind = '', place] = /^([a-z]+)\+(.*)/.exec(textIn(source) ?? '') ?? [];
  const { registry, git, url, direct, editable, virtual, path, directory } = tableIn(
    place ? { [kind]: place } : source,
  );
  if (textIn(registry)?.includes('://')) return { kind: 'registry', url: String(registry) };
  if (git ?? url ?? direct) return { kind: git ? 'git' : 'url', url: String(git ?? url ?? direct) };
  const local = textIn(editable ?? virtual ?? registry ?? path ?? directory);
  if (local === undefined) throw unknownEntry(String(name));
  return { kind: (editable ?? virtual) ? 'workspace' : 'path', url: local };
}

export const uvLock: LockFormat = {
  fileName: 'uv.lock',
  ecosystem: 'pypi',
  recognise: ({ toml }) =>
    typeof toml()?.version === 'number' && ('requires-python' in toml()! || 'distribution' in toml()!),
  read({ toml }) {
    const lock = toml()!;
    if (lock.version !== 1) throw new TareError(`it is a uv.lock of version ${Number(lock.version)}, and Tare reads 1`);
    const packages = [lock.package, lock.distribution]
      .flatMap(tablesIn)
      .map((entry) => ({ entry, source: strayFile(lockedFiles(entry)) ?? sourceOf(entry) }));
    const members = packages.filter(({ source }) => source.kind === 'workspace').map(({ entry }) => entry);
    const groups = members.flatMap((entry) => [
      entry.dependencies,
      ...['optional-dependencies', 'dev-dependencies'].flatMap((key) => Object.values(tableIn(entry[key]))),
    ]);
    const idOf = (name: unknown, version: unknown) => `${textIn(name)} ${textIn(version) ?? ''}`;
    const asked = new Set(
      [...groups, tableIn(lock.manifest).requirements]
        .flatMap(tablesIn)
        .map(({ name, version }) => idOf(name, version)),
    );
    const entries = packages
      .filter(({ source }) => source.url !== '.')
      .map(({ entry, source }) => ({
        ...nameAndVersion(entry),
        source,
        direct: asked.has(idOf(entry.name, '')) || asked.has(idOf(entry.name, entry.version)),
        hashes: hashesOfFiles(lockedFiles(entry)),
      }));
    return { entries };
  },
};
