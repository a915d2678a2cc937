import { parseAllDocuments } from 'yaml';
import { type LockContents, type LockEntry, type LockFormat, type LockGraph, unknownEntry } from '../lock-format';
import { entriesOf, tableIn, textIn } from '../manifest';
import { TareError } from '../../model/errors';
import { prefixAddress } from '../../platform/network/address';
import { parseHashes } from '../hashes';
import { isDevIn, requested, resolvedSource, splitName } from './lock-sources';

/** `name@version` from a package's key, without its peers: `/a/1.0.0_b@2` in version 5, `/a@1.0.0(b@2)` in 6, `a@1.0.0` in 9. */
function idOf(key: string, isVersion5: boolean): string {
  const bare = key.replace(/^\//, '').replace(/\(.*/, '');
  return isVersion5 ? bare.replace(/^((?:@[^/]+\/)?[^/]+)\/(\d[^_/]*)(?:_.*)?$/, '$1@$2') : bare;
}

/** A version from a registry that is chosen by its prefix. The words that are left out are other kinds of source. */
const PREFIXED = /^(?!(?:file|link|runtime|workspace):)([a-z][\w.-]*):(\d+\.\d+\.\d[\w.+-]*)$/i;

const versionIn = (value: unknown) => textIn(value) ?? textIn(tableIn(value).version) ?? '';

/** A package has a key for each set of its peers. Each of them leads to the node of the package itself. */
function graphOf(lock: Record<string, unknown>, importers: unknown[], isVersion5: boolean): LockGraph {
  const installed = tableIn(lock.snapshots ?? lock.packages);
  const keyOf = (name: string, version: string) =>
    [`${name}@${version}`, `/${name}@${version}`, `/${name}/${version}`].find((key) => key in installed) ?? version;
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

function readDocument(lock: Record<string, unknown>): LockContents & { graph: LockGraph } {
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

  const packages = entriesOf(lock.packages).map(([key, value]): LockEntry => {
    const entry = tableIn(value);
    if (!entry.resolution) throw unknownEntry(key);
    const { integrity, tarball, repo, commit, directory } = tableIn(entry.resolution);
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
      source:
        prefix && !address ? { kind: 'registry', url: prefixAddress(prefix) } : resolvedSource(address, name, version),
    };
  });
  return { entries: [...packages, ...links], graph: graphOf(lock, importers, isVersion5) };
}

export const pnpmLock: LockFormat = {
  fileName: 'pnpm-lock.yaml',
  ecosystem: 'npm',
  recognise: ({ text }) => /^["']?lockfileVersion["']?\s*:/m.test(text) && !text.trimStart().startsWith('{'),
  read({ text }) {
    const documents = parseAllDocuments(text, {
      schema: 'failsafe',
      prettyErrors: false,
      logLevel: 'error',
      uniqueKeys: false,
    }).map((document) => {
      if (document.errors[0]) throw new TareError(`it is not valid YAML (${document.errors[0].message})`);
      return readDocument(tableIn(document.toJS()));
    });
    const graphs = documents.map(({ graph }) => graph);
    return {
      entries: documents.flatMap(({ entries }) => entries),
      graph: { roots: graphs.flatMap(({ roots }) => roots), needs: new Map(graphs.flatMap(({ needs }) => [...needs])) },
    };
  },
};
