import { parseAllDocuments, parseDocument } from 'yaml';
import {
  type LockContents,
  type LockEntry,
  type LockFormat,
  type LockGraph,
  type ReadCompanion,
  unknownEntry,
} from '../lock-format';
import { entriesOf, listIn, tableIn, textIn } from '../manifest';
import { TareError } from '../../model/errors';
import { prefixAddress } from '../../platform/network/address';
import { parseHashes } from '../hashes';
import { anyOf, termsOf, termsOfTable } from '../install-terms';
import { groupedBy } from '../../model/multimap';
import { clientTerms } from './install-files';
import { entryTerms, patchAt, projectManifest, isDevIn, requested, resolvedSource, splitName } from './lock-sources';

/** `name@version` from a package's key, without its peers: `/a/1.0.0_b@2` in version 5, `/a@1.0.0(b@2)` in 6, `a@1.0.0` in 9. */
function idOf(key: string, isVersion5: boolean): string {
  const bare = key.replace(/^\//, '').replace(/\(.*/, '');
  return isVersion5 ? bare.replace(/^((?:@[^/]+\/)?[^/]+)\/(\d[^_/]*)(?:_.*)?$/, '$1@$2') : bare;
}

/** A version from a registry that is chosen by its prefix. The words that are left out are other kinds of source. */
const PREFIXED = /^(?!(?:file|link|runtime|workspace):)([a-z][\w.-]*):(\d+\.\d+\.\d[\w.+-]*)$/i;

const versionIn = (value: unknown) => textIn(value) ?? textIn(tableIn(value).version) ?? '';

const READ_KEYS =
  anyOf(`lockfileVersion importers packages snapshots specifiers (?:dev|optional)?[dD]ependencies time catalogs
  settings dependenciesMeta packageExtensionsChecksum pnpmfileChecksum overrides`);
const OF_A_RESOLUTION = { harmless: anyOf('integrity tarball repo commit directory type githosted') };

function keyAmong(installed: Record<string, unknown>, name: string, version: string): string {
  return (
    [`${name}@${version}`, `/${name}@${version}`, `/${name}/${version}`].find((key) => key in installed) ?? version
  );
}

/** By the hash that a patched package has in its key, the patch's file. Since pnpm 11, only its settings name that. */
function patchFilesOf(lock: Record<string, unknown>, companion: ReadCompanion): Map<unknown, unknown> {
  const configured = (key: string) =>
    tableIn(tableIn(parseDocument(companion('pnpm-workspace.yaml') ?? '').toJS()).patchedDependencies)[key] ??
    tableIn(tableIn(projectManifest(companion)?.pnpm).patchedDependencies)[key];
  return new Map(
    entriesOf(lock.patchedDependencies).map(([key, value]) => [
      tableIn(value).hash ?? value,
      configured(key) ?? tableIn(value).path,
    ]),
  );
}

/** A package has a key for each set of its peers. Each of them leads to the node of the package itself. */
function graphOf(lock: Record<string, unknown>, importers: unknown[], isVersion5: boolean): LockGraph {
  const installed = tableIn(lock.snapshots ?? lock.packages);
  const keyOf = (name: string, version: string) => keyAmong(installed, name, version);
  const needsOf = ({ dependencies, optionalDependencies }: Record<string, unknown>) =>
    [dependencies, optionalDependencies].flatMap(entriesOf).map(([name, value]) => keyOf(name, versionIn(value)));
  return {
    roots: importers.map(tableIn).flatMap((importer) =>
      requested(importer).map(([name, value]) => ({
        name,
        node: keyOf(name, versionIn(value)),
        dev: isDevIn(importer, name),
      })),
    ),
    needs: new Map(
      entriesOf(installed).map(([key, value]) => [
        key,
        [`package ${idOf(key, isVersion5)}`, ...needsOf(tableIn(value))],
      ]),
    ),
  };
}

function readDocument(lock: Record<string, unknown>, companion: ReadCompanion): LockContents & { graph: LockGraph } {
  const isVersion5 = Number(lock.lockfileVersion) < 6;
  if (Number(lock.lockfileVersion) >= 11)
    throw new TareError(`it has lockfileVersion ${String(lock.lockfileVersion)}, which is newer than Tare reads`);
  const importers = lock.importers ? entriesOf(lock.importers).map(([, importer]) => importer) : [lock];
  const asked = importers.flatMap(requested).map(([name, value]) => [name, versionIn(value)] as const);
  // An alias has the whole key where others have a version.
  const direct = new Set(
    asked.flatMap(([name, version]) => [
      idOf(version, isVersion5),
      idOf(`${name}${isVersion5 ? '/' : '@'}${version}`, isVersion5),
    ]),
  );
  const links = asked
    .filter(([, version]) => version.startsWith('link:'))
    .map(([name, url]): LockEntry => ({
      name,
      version: '',
      direct: true,
      node: url,
      hashes: [],
      source: { kind: 'workspace', url },
    }));

  const installed = tableIn(lock.snapshots ?? lock.packages);
  const variants = groupedBy(entriesOf(installed), ([key]) => idOf(key, isVersion5));
  const patchFiles = patchFilesOf(lock, companion);
  const linksOf = (needed: [string, unknown][]) =>
    needed.map(([as, value]) => {
      const version = versionIn(value);
      return {
        as,
        node: version.startsWith('link:') ? version : `package ${idOf(keyAmong(installed, as, version), isVersion5)}`,
      };
    });
  /** Peers come and go with the packages around it. What else it needs is its own. */
  const detailsOf = (id: string, entry: Record<string, unknown>) => {
    const own = variants.get(id) ?? [];
    const peers = { ...tableIn(entry.peerDependencies), ...tableIn(entry.peerDependenciesMeta) };
    const needed = own.flatMap(([, each]) =>
      [tableIn(each).dependencies, tableIn(each).optionalDependencies].flatMap(entriesOf),
    );
    const rest = ({ dependencies: _, optionalDependencies: __, ...others }: Record<string, unknown>) =>
      entryTerms(others);
    const hash = own.map(([key]) => /^[^(]*\(patch_hash=(\w+)\)/.exec(key)?.[1]).find(Boolean);
    const folders = needed.filter(([, value]) => versionIn(value).startsWith('link:'));
    // pnpm passes over another platform's build only while it is optional.
    const isForced =
      Boolean(entry.os ?? entry.cpu ?? entry.libc) && own.some(([, each]) => String(tableIn(each).optional) !== 'true');
    return {
      links: linksOf(needed),
      peers: entry.peerDependencies,
      patch: patchAt(hash && patchFiles.get(hash), companion),
      terms: [
        ...[entry, ...own.map(([, each]) => tableIn(each))].flatMap(rest),
        ...termsOfTable(entry.resolution, OF_A_RESOLUTION, ['resolution']),
        ...termsOf(
          needed.flatMap(([name]) => (Object.hasOwn(peers, name) ? [] : name)),
          ['needs'],
        ),
        ...termsOf(Object.fromEntries(folders), ['needs']),
        ...termsOf(isForced ? false : undefined, ['optional'], { kind: 'choice' }),
      ],
    };
  };

  const packages = entriesOf(lock.packages).map(([key, value]): LockEntry => {
    const entry = tableIn(value);
    if (!entry.resolution) throw unknownEntry(key);
    const { integrity, repo, commit, directory, variants: builds, url } = tableIn(entry.resolution);
    // A runtime such as Node is a file for each platform, and no package of the registry.
    const tarball = tableIn(entry.resolution).tarball ?? url ?? tableIn(tableIn(listIn(builds)[0]).resolution).url;
    const id = idOf(key, isVersion5);
    const [, prefix, plain = splitName(id)[1]] = PREFIXED.exec(splitName(id)[1]) ?? [];
    const [name, version] = [textIn(entry.name) ?? splitName(id)[0], textIn(entry.version) ?? plain];
    const address = repo
      ? `git+${String(repo)}#${String(commit)}`
      : (textIn(tarball) ?? (directory ? `file:${String(directory)}` : undefined));
    return {
      name,
      version,
      direct: direct.has(id),
      node: `package ${id}`,
      hashes: parseHashes(textIn(integrity) ?? ''),
      ...detailsOf(id, entry),
      source:
        (builds ?? url)
          ? { kind: 'url', url: String(address) }
          : prefix && !address
            ? { kind: 'registry', url: prefixAddress(prefix) }
            : resolvedSource(address, name, version),
    };
  });
  const members = lock.importers ? entriesOf(lock.importers) : [['.', lock] as const];
  const linkTerms = members.flatMap(([folder, importer]) =>
    requested(importer)
      .filter(([, value]) => versionIn(value).startsWith('link:'))
      .flatMap(([name, value]) => termsOf(versionIn(value), [folder, name], { kind: 'checksum' })),
  );
  const settings = clientTerms(Object.fromEntries(Object.entries(lock).filter(([key]) => !READ_KEYS.test(key))));
  return {
    entries: [...packages, ...links],
    graph: graphOf(lock, importers, isVersion5),
    members: new Map(members.map(([folder, importer]) => [folder, linksOf(requested(importer))])),
    terms: [...settings, ...linkTerms],
    dialect: String(Math.floor(Number(lock.lockfileVersion))),
  };
}

export const pnpmLock: LockFormat = {
  fileName: 'pnpm-lock.yaml',
  ecosystem: 'npm',
  recognise: ({ text }) => /^["']?lockfileVersion["']?\s*:/m.test(text) && !text.trimStart().startsWith('{'),
  read({ text, companion }) {
    const documents = parseAllDocuments(text, {
      schema: 'failsafe',
      prettyErrors: false,
      logLevel: 'error',
      uniqueKeys: false,
    }).map((document) => {
      if (document.errors[0]) throw new TareError(`it is not valid YAML (${document.errors[0].message})`);
      return readDocument(tableIn(document.toJS()), companion);
    });
    const graphs = documents.map(({ graph }) => graph);
    return {
      entries: documents.flatMap(({ entries }) => entries),
      terms: documents.flatMap(({ terms = [] }) => terms),
      members: new Map(documents.flatMap(({ members = [] }) => [...members])),
      dialect: documents.at(-1)?.dialect,
      graph: { roots: graphs.flatMap(({ roots }) => roots), needs: new Map(graphs.flatMap(({ needs }) => [...needs])) },
    };
  },
};
