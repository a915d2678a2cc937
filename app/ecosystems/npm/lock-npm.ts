import { type LockEntry, type LockFormat, type LockText, unknownEntry } from '../lock-format';
import { entriesOf, tableIn, textIn } from '../manifest';
import { TareError } from '../../model/errors';
import { parseHashes } from '../hashes';
import { requested, requestedByProject, resolvedSource, splitName } from './lock-sources';

const MODULES = 'node_modules/';

/** Versions 2 and 3: every package by its folder. */
function fromFolders(packages: Record<string, unknown>): LockEntry[] {
  const direct = new Set<string>();
  for (const [folder, entry] of Object.entries(packages).filter(([each]) => !each.includes(MODULES))) {
    for (const [name] of requested(entry))
      direct.add([`${folder}/${MODULES}${name}`].find((own) => own in packages) ?? MODULES + name);
  }
  return Object.entries(packages).flatMap(([folder, value]): LockEntry[] => {
    if (!folder.includes(MODULES)) return [];
    const entry = tableIn(value);
    const resolved = textIn(entry.resolved);
    const target = entry.link ? tableIn(packages[resolved ?? '']) : entry;
    const name = textIn(target.name) ?? folder.slice(folder.lastIndexOf(MODULES) + MODULES.length);
    const version = textIn(target.version) ?? '';
    const row = { name, version, direct: direct.has(folder), hashes: parseHashes(textIn(entry.integrity) ?? '') };
    if (entry.link)
      return [{ ...row, source: { kind: resolved?.startsWith('..') ? 'path' : 'workspace', url: resolved ?? '' } }];
    // npm leaves a stub for an optional package that it could not find.
    if (typeof value === 'object' && Object.values(entry).every((flag) => typeof flag === 'boolean')) return [];
    if (version === '' && !resolved && !entry.inBundle) throw unknownEntry(folder);
    return [
      {
        ...row,
        source: entry.inBundle && !resolved ? { kind: 'bundled', url: null } : resolvedSource(resolved, name, version),
      },
    ];
  });
}

/** Version 1: a tree, where `version` also holds aliases, paths and addresses. */
function fromTree(dependencies: unknown, isDirect: (name: string) => boolean | null): LockEntry[] {
  return entriesOf(dependencies).flatMap(([alias, value]): LockEntry[] => {
    const entry = tableIn(value);
    const stated = textIn(entry.version) ?? '';
    const [name, version] = stated.startsWith('npm:') ? splitName(stated.slice(4)) : [alias, stated];
    const source =
      entry.bundled && !entry.resolved
        ? ({ kind: 'bundled', url: null } as const)
        : resolvedSource(version.includes(':') ? version : textIn(entry.resolved), name, version);
    return [
      { name, version, source, direct: isDirect(alias), hashes: parseHashes(textIn(entry.integrity) ?? '') },
      ...fromTree(entry.dependencies, () => false),
    ];
  });
}

function read({ json, companion }: LockText): LockEntry[] {
  const { lockfileVersion, packages, dependencies } = json()!;
  if (Number(lockfileVersion) > 3)
    throw new TareError(`it has lockfileVersion ${Number(lockfileVersion)}, and Tare reads 1 to 3`);
  if (packages) return fromFolders(tableIn(packages));
  const asked = requestedByProject(companion);
  const names = asked && new Set(asked.map(([name]) => name));
  return fromTree(dependencies, (name) => names && names.has(name));
}

export const packageLock: LockFormat = {
  fileName: 'package-lock.json',
  ecosystem: 'npm',
  recognise: ({ json }) => typeof json()?.lockfileVersion === 'number' && !json()?.workspaces,
  read: (lock) => ({ entries: read(lock) }),
};
