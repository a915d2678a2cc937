import {
  type LockContents,
  type LockEntry,
  type LockFormat,
  type LockGraph,
  type LockText,
  unknownEntry,
} from '../lock-format';
import { entriesOf, tableIn, textIn } from '../manifest';
import { TareError } from '../../model/errors';
import { parseHashes } from '../hashes';
import { isDevIn, nearestKeys, neededBy, projectManifest, requested, resolvedSource, splitName } from './lock-sources';

const MODULES = 'node_modules/';

/** The project and its workspaces are the folders outside node_modules. */
function graphOf(packages: Record<string, unknown>): LockGraph {
  const find = (folder: string, name: string) => nearestKeys(packages, folder, (prefix) => prefix + MODULES + name);
  const all = Object.entries(packages).map(([folder, entry]) => [folder, tableIn(entry)] as const);
  return {
    roots: all
      .filter(([folder]) => !folder.includes(MODULES))
      .flatMap(([folder, entry]) =>
        requested(entry).flatMap(([name]) =>
          find(folder, name).map((node) => ({ name, node, dev: isDevIn(entry, name) })),
        ),
      ),
    needs: new Map(all.map(([folder, entry]) => [folder, neededBy(entry).flatMap(([name]) => find(folder, name))])),
  };
}

/** Versions 2 and 3: every package by its folder. */
function fromFolders(packages: Record<string, unknown>): LockContents {
  const graph = graphOf(packages);
  const direct = new Set(graph.roots.map(({ node }) => node));
  const entries = Object.entries(packages).flatMap(([folder, value]): LockEntry[] => {
    if (!folder.includes(MODULES)) return [];
    const entry = tableIn(value);
    const resolved = textIn(entry.resolved);
    const target = entry.link ? tableIn(packages[resolved ?? '']) : entry;
    const name = textIn(target.name) ?? folder.slice(folder.lastIndexOf(MODULES) + MODULES.length);
    const version = textIn(target.version) ?? '';
    const hashes = parseHashes(textIn(entry.integrity) ?? '');
    const row = { name, version, hashes, direct: direct.has(folder), node: folder, dev: target.dev === true };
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
  return { entries, graph };
}

/** Each package of version 1's tree, with the folder that it is installed in. */
function foldersOf(dependencies: unknown, parent = ''): [folder: string, entry: Record<string, unknown>][] {
  return entriesOf(dependencies).flatMap(([alias, value]) => [
    [parent + MODULES + alias, tableIn(value)],
    ...foldersOf(tableIn(value).dependencies, `${parent}${MODULES}${alias}/`),
  ]);
}

/** Version 1: a tree, where `version` also holds aliases, paths and addresses. */
function fromTree(dependencies: unknown, project: Record<string, unknown> | null): LockContents {
  const folders = foldersOf(dependencies);
  const asked = project && new Set(requested(project).map(([name]) => name));
  const entries = folders.map(([node, entry]): LockEntry => {
    const start = node.lastIndexOf(MODULES);
    const [alias, stated] = [node.slice(start + MODULES.length), textIn(entry.version) ?? ''];
    const [name, version] = stated.startsWith('npm:') ? splitName(stated.slice(4)) : [alias, stated];
    const source =
      entry.bundled && !entry.resolved
        ? ({ kind: 'bundled', url: null } as const)
        : resolvedSource(version.includes(':') ? version : textIn(entry.resolved), name, version);
    const direct = start === 0 && asked && asked.has(alias);
    const hashes = parseHashes(textIn(entry.integrity) ?? '');
    return { name, version, source, direct, hashes, node, dev: entry.dev === true };
  });
  const manifests = folders.map(([folder, { requires }]) => [folder, { dependencies: requires }]);
  return { entries, graph: graphOf({ ...Object.fromEntries(manifests), '': project }) };
}

function read({ json, companion }: LockText): LockContents {
  const { lockfileVersion, packages, dependencies } = json()!;
  if (Number(lockfileVersion) > 3)
    throw new TareError(`it has lockfileVersion ${Number(lockfileVersion)}, and Tare reads 1 to 3`);
  return packages ? fromFolders(tableIn(packages)) : fromTree(dependencies, projectManifest(companion));
}

export const packageLock: LockFormat = {
  fileName: 'package-lock.json',
  ecosystem: 'npm',
  recognise: ({ json }) => typeof json()?.lockfileVersion === 'number' && !json()?.workspaces,
  read,
};
