import { addTo } from '../../model/multimap';
import { FROM_REGISTRY, type LockFormat, type LockGraph, type LockedSource } from '../lock-format';
import { listIn, tableIn, textIn } from '../manifest';
import { parseHashes } from '../hashes';
import { anyOf, termsOf, termsOfTable } from '../install-terms';
import { type Members, membersOf } from './members';

const CARGO_KEYS = new Set(['name', 'version', 'source', 'checksum', 'dependencies', 'replace']);

function sourceOf(source: string | undefined): LockedSource {
  if (source === undefined) return { kind: 'workspace', url: '' };
  if (source.startsWith('git+')) return { kind: 'git', url: source };
  // Cargo names the default registry by its old git index, whatever mirror was used.
  return /^registry\+https:\/\/github\.com\/rust-lang\/[\w.]+-index$/.test(source)
    ? FROM_REGISTRY
    : { kind: 'registry', url: source.replace(/^\w+\+/, '') };
}

const nodeOf = ({ name, version, source }: Record<string, unknown>) =>
  `${textIn(name)} ${textIn(version)} (${textIn(source)?.replace(/#.*/, '')})`;
const neededBy = ({ dependencies }: Record<string, unknown>) =>
  listIn(dependencies).map((each) => String(each).replace(/#\w*\)$/, ')'));

/** A dependency is written as its name, then its version and its source where less would be ambiguous. */
function graphOf(packages: Record<string, unknown>[], members: Members): LockGraph {
  const needs = new Map<string, string[]>();
  for (const entry of packages) {
    for (const short of [String(entry.name), `${String(entry.name)} ${String(entry.version)}`])
      addTo(needs, short, nodeOf(entry));
    if (entry.source) needs.set(nodeOf(entry), neededBy(entry));
  }

  const roots = packages
    .filter(({ source }) => !source)
    .flatMap((member) =>
      neededBy(member).map((node) => {
        const name = node.split(' ')[0]!;
        return { name, node, dev: members.get(String(member.name))?.dev.has(name) ?? null };
      }),
    );
  return { roots, needs };
}

const cargoLock: LockFormat = {
  fileName: 'Cargo.lock',
  ecosystem: 'cargo',
  recognise({ toml }) {
    const packages = listIn(toml()?.package).map(tableIn);
    const isCargos = (entry: Record<string, unknown>) =>
      Object.keys(entry).every((key) => CARGO_KEYS.has(key)) && typeof (entry.source ?? '') === 'string';
    return (
      packages.length > 0 &&
      packages.every(isCargos) &&
      !('requires-python' in toml()!) &&
      !('content-hash' in tableIn(toml()!.metadata))
    );
  },
  read(lock) {
    const { toml } = lock;
    const packages = listIn(toml()!.package).map(tableIn);
    const asked = new Set(
      packages
        .filter(({ source }) => !source)
        .flatMap(({ dependencies }) => listIn(dependencies).map((each) => String(each).replace(/ \(.*/, ''))),
    );
    const metadata = tableIn(toml()!.metadata);
    const members = membersOf(lock);
    const graph = graphOf(packages, members);
    // Cargo checks that each name is one that the manifest asks for, but takes the version from the lockfile.
    const linksOf = (entry: Record<string, unknown>) =>
      neededBy(entry).map((short) => ({
        as: short.split(' ')[0]!,
        node: short.endsWith(')') ? short : (graph.needs.get(short)?.[0] ?? short),
      }));
    const entries = packages.map((entry) => {
      const [name, version, source] = [textIn(entry.name) ?? '', textIn(entry.version) ?? '', textIn(entry.source)];
      // Version 1 of the format kept the checksums in a table at the end.
      const checksum = textIn(entry.checksum ?? metadata[`checksum ${name} ${version} (${source})`]);
      return {
        name,
        version,
        source: sourceOf(source),
        node: nodeOf(entry),
        links: source ? linksOf(entry) : [],
        terms: termsOf(entry.replace, ['replace'], { kind: 'override' }),
        direct: !source || asked.has(name) || asked.has(`${name} ${version}`),
        hashes: checksum ? parseHashes(`sha256:${checksum}`) : [],
      };
    });
    const own = packages.filter(({ source, name }) => !source && members.has(String(name)));
    return {
      entries,
      graph,
      members: new Map(own.map((entry) => [members.get(String(entry.name))!.folder, linksOf(entry)])),
      terms: termsOfTable(toml(), { harmless: anyOf('version package metadata patch') }),
    };
  },
};

export const cargoLockFormats = [cargoLock];
