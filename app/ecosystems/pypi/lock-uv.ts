import { TareError } from '../../model/errors';
import { addTo } from '../../model/multimap';
import { type LockFormat, type LockGraph, type LockedSource, unknownEntry } from '../lock-format';
import { entriesOf, tableIn, textIn } from '../manifest';
import { type Term, anyOf, termsOfTable } from '../install-terms';
import {
  type TomlTable,
  fileHostTerms,
  needTerms,
  oddFileTerms,
  hashesOfFiles,
  lockedFiles,
  nameAndVersion,
  strayFile,
  tablesIn,
} from './lock-tables';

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

const idOf = ({ name, version }: TomlTable) => `${textIn(name)} ${textIn(version) ?? ''}`;

/** A dependency has a version only where its name is ambiguous. Each extra that it asks for is a node too. */
function nodesOf(dependency: TomlTable): string[] {
  const extras = [dependency.extra ?? dependency.extras ?? []].flat();
  return [idOf(dependency), ...extras.map((extra) => `${idOf(dependency)}[${String(extra)}]`)];
}

function graphOf(members: TomlTable[], others: TomlTable[], manifest: TomlTable): LockGraph {
  const needs = new Map<string, string[]>();
  for (const entry of [...members, ...others]) addTo(needs, idOf({ name: entry.name }), `package ${idOf(entry)}`);
  for (const entry of others) {
    const extras = entriesOf(entry['optional-dependencies']).map(([extra, list]) => [`[${extra}]`, list] as const);
    addTo(needs, idOf(entry), `package ${idOf(entry)}`);
    for (const [suffix, list] of [['', entry.dependencies] as const, ...extras])
      for (const id of new Set([idOf(entry), idOf({ name: entry.name })]))
        for (const node of tablesIn(list).flatMap(nodesOf)) addTo(needs, id + suffix, node);
  }
  const listsIn = (table: unknown) => entriesOf(table).map(([, list]) => list);
  const production = members.flatMap((entry) => [entry.dependencies, ...listsIn(entry['optional-dependencies'])]);
  const development = members.flatMap((entry) => listsIn(entry['dev-dependencies']));
  const rootsIn = (lists: unknown[], dev: boolean) =>
    lists.flatMap(tablesIn).flatMap((each) => nodesOf(each).map((node) => ({ name: String(each.name), node, dev })));
  return {
    roots: [
      ...rootsIn([...production, manifest.requirements], false),
      ...rootsIn([...development, ...listsIn(manifest['dependency-groups'])], true),
    ],
    needs,
  };
}

const OF_THE_FILE = {
  // Its options and its manifest repeat the project's settings, so that uv can tell when to lock again.
  harmless: anyOf('version revision requirespython package distribution options manifest resolutionmarkers'),
  choice: anyOf('(?:supported|required)markers conflicts'),
};
const OF_A_PACKAGE = {
  harmless: anyOf('name version source sdist wheels (?:optional|dev)?dependencies metadata resolutionmarkers'),
};

function packageTerms(entry: TomlTable): Term[] {
  const groups = ['optional-dependencies', 'dev-dependencies'].flatMap((key) => entriesOf(entry[key]));
  return [
    ...termsOfTable(entry, OF_A_PACKAGE),
    ...oddFileTerms(entry, lockedFiles(entry)),
    ...needTerms(entry.dependencies, ['needs']),
    ...groups.flatMap(([group, needs]) => needTerms(needs, [group])),
  ];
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
    const [members, others] = [true, false].map((isMember) =>
      packages.filter(({ source }) => (source.kind === 'workspace') === isMember).map(({ entry }) => entry),
    );
    const graph = graphOf(members!, others!, tableIn(lock.manifest));
    const asked = new Set(graph.roots.map(({ node }) => node));
    const entries = packages
      .filter(({ source }) => source.url !== '.')
      .map(({ entry, source }) => ({
        ...nameAndVersion(entry),
        source,
        direct: asked.has(idOf({ name: entry.name })) || asked.has(idOf(entry)),
        node: `package ${idOf(entry)}`,
        hashes: hashesOfFiles(lockedFiles(entry)),
        terms: packageTerms(entry),
      }));
    const hosts = packages.flatMap(({ entry, source }) =>
      source.kind === 'registry' ? fileHostTerms(source.url, lockedFiles(entry)) : [],
    );
    const own = packages.find(({ source }) => source.url === '.');
    return {
      entries,
      graph,
      namesFiles: true,
      members: new Map(packages.flatMap(({ source }) => (source.kind === 'workspace' ? [[source.url, []]] : []))),
      terms: [...termsOfTable(lock, OF_THE_FILE), ...hosts, ...(own ? packageTerms(own.entry) : [])],
    };
  },
};
