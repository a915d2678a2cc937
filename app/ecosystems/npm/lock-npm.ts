import {
  type LockContents,
  type LockEntry,
  type LockFormat,
  type LockGraph,
  type LockLink,
  type LockText,
  unknownEntry,
} from '../lock-format';
import { entriesOf, tableIn, textIn } from '../manifest';
import { TareError } from '../../model/errors';
import { groupedBy } from '../../model/multimap';
import { parseHashes } from '../hashes';
import { type Term, anyOf, termsOf, termsOfTable } from '../install-terms';
import {
  entryTerms,
  isDevIn,
  nearestKeys,
  neededBy,
  projectManifest,
  requested,
  resolvedSource,
  splitName,
} from './lock-sources';

const MODULES = 'node_modules/';
const NEWEST_VERSION = 4;
const READ_KEYS = { harmless: anyOf('name version lockfileversion requires packages dependencies') };

const aliasAt = (folder: string) => folder.slice(folder.lastIndexOf(MODULES) + MODULES.length);

function linksFrom(packages: Record<string, unknown>, folder: string, asked: [string, unknown][]): LockLink[] {
  return asked.flatMap(([as]) =>
    nearestKeys(packages, folder, (prefix) => prefix + MODULES + as).map((node) => ({ as, node })),
  );
}

/** The package in whose archive a folder lies. npm fetches any other entry, whatever its marks say. */
function holderOf(packages: Record<string, unknown>, folder: string): string | undefined {
  let parent = folder;
  while (parent !== '' && tableIn(packages[parent]).inBundle)
    parent = parent.slice(0, Math.max(0, parent.lastIndexOf(`/${MODULES}`)));
  const isHolder = parent !== folder && parent.includes(MODULES) && tableIn(packages[parent]).bundleDependencies;
  return isHolder ? parent : undefined;
}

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
  const terms: Term[] = [];
  const bundles = groupedBy(Object.keys(packages), (folder) => holderOf(packages, folder));
  const entries = Object.entries(packages).flatMap(([folder, value]): LockEntry[] => {
    if (!folder.includes(MODULES)) return [];
    const entry = tableIn(value);
    const resolved = textIn(entry.resolved);
    const target = entry.link ? tableIn(packages[resolved ?? '']) : entry;
    const name = textIn(target.name) ?? aliasAt(folder);
    const version = textIn(target.version) ?? '';
    const hashes = parseHashes(textIn(entry.integrity) ?? '');
    const row = { name, version, hashes, direct: direct.has(folder), node: folder, dev: target.dev === true };
    if (entry.link) terms.push(...termsOf(resolved, [folder, 'link'], { about: name }));
    else if (name !== aliasAt(folder))
      terms.push(...termsOf(name, ['names', aliasAt(folder)], { kind: 'choice', about: name }));
    if (entry.link)
      return [{ ...row, source: { kind: resolved?.startsWith('..') ? 'path' : 'workspace', url: resolved ?? '' } }];
    // npm leaves a stub for an optional package that it could not find.
    if (typeof value === 'object' && Object.values(entry).every((flag) => typeof flag === 'boolean')) return [];
    if (version === '' && !resolved && !entry.inBundle) throw unknownEntry(folder);
    if (!resolved && holderOf(packages, folder)) return [{ ...row, source: { kind: 'bundled', url: null } }];
    const links = linksFrom(packages, folder, neededBy(entry));
    const linked = new Set(links.map(({ as }) => as));
    const unlocked = entriesOf(entry.dependencies).flatMap(([as]) => (linked.has(as) ? [] : as));
    const bundled = (bundles.get(folder) ?? []).map(
      (each) => `${aliasAt(each)} ${textIn(tableIn(packages[each]).version)}`,
    );
    const source = resolvedSource(resolved, name, version);
    const own = [...entryTerms(entry), ...termsOf({ 'not locked': unlocked, bundled }, [])];
    return [{ ...row, source, links, peers: entry.peerDependencies, terms: own }];
  });
  const members = Object.keys(packages).filter((folder) => !folder.includes(MODULES));
  return {
    entries,
    graph,
    terms,
    members: new Map(
      members.map((folder) => [folder || '.', linksFrom(packages, folder, requested(packages[folder]))]),
    ),
  };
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
  const byFolder = Object.fromEntries(folders);
  const asked = project && new Set(requested(project).map(([name]) => name));
  const entries = folders.map(([node, entry]): LockEntry => {
    const start = node.lastIndexOf(MODULES);
    const [alias, stated] = [node.slice(start + MODULES.length), textIn(entry.version) ?? ''];
    const [name, version] = stated.startsWith('npm:') ? splitName(stated.slice(4)) : [alias, stated];
    const source =
      entry.bundled && !entry.resolved && start > 0
        ? ({ kind: 'bundled', url: null } as const)
        : resolvedSource(version.includes(':') ? version : textIn(entry.resolved), name, version);
    const direct = start === 0 && asked && asked.has(alias);
    const hashes = parseHashes(textIn(entry.integrity) ?? '');
    const { dependencies: _, ...own } = entry;
    const links = linksFrom(byFolder, node, entriesOf(entry.requires));
    return { name, version, source, direct, hashes, node, links, terms: entryTerms(own), dev: entry.dev === true };
  });
  const manifests = folders.map(([folder, { requires }]) => [folder, { dependencies: requires }]);
  return { entries, dialect: 'tree', graph: graphOf({ ...Object.fromEntries(manifests), '': project }) };
}

/** Version 2 repeats its packages as a tree, which npm 6 installs from. */
function disagreeingCopies(dependencies: unknown, packages: Record<string, unknown>): Term[] {
  return foldersOf(dependencies).flatMap(([folder, { version, resolved, integrity }]) => {
    const twin = tableIn(packages[folder]);
    const stated = [twin.version, twin.resolved, twin.integrity, `npm:${String(twin.name)}@${String(twin.version)}`];
    // The tree spells folders, links and repositories in its own way.
    const isPlain = /^https?:/.test(textIn(resolved) ?? '') || /^https?:/.test(textIn(twin.resolved) ?? '');
    const odd = [version, resolved, integrity].filter((value) => value !== undefined && !stated.includes(value));
    return isPlain ? termsOf(odd, ['dependencies', folder]) : [];
  });
}

function read({ json, companion }: LockText): LockContents {
  const { lockfileVersion, packages, dependencies } = json()!;
  if (Number(lockfileVersion) > NEWEST_VERSION)
    throw new TareError(`it has lockfileVersion ${Number(lockfileVersion)}, and Tare reads 1 to ${NEWEST_VERSION}`);
  const contents = packages ? fromFolders(tableIn(packages)) : fromTree(dependencies, projectManifest(companion));
  const copies = packages ? disagreeingCopies(dependencies, tableIn(packages)) : [];
  return { ...contents, terms: [...(contents.terms ?? []), ...copies, ...termsOfTable(json(), READ_KEYS)] };
}

export const packageLock: LockFormat = {
  fileName: 'package-lock.json',
  ecosystem: 'npm',
  recognise: ({ json }) => typeof json()?.lockfileVersion === 'number' && !json()?.workspaces,
  read,
};
