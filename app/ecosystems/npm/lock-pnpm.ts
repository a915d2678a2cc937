import { parseAllDocuments } from 'yaml';
import { type LockEntry, type LockFormat, unknownEntry } from '../lock-format';
import { entriesOf, tableIn, textIn } from '../manifest';
import { TareError } from '../../model/errors';
import { parseHashes } from '../hashes';
import { requested, resolvedSource, splitName } from './lock-sources';

/** `name@version` from a package's key, without its peers: `/a/1.0.0_b@2` in version 5, `/a@1.0.0(b@2)` in 6, `a@1.0.0` in 9. */
function idOf(key: string, isVersion5: boolean): string {
  const bare = key.replace(/^\//, '').replace(/\(.*/, '');
  return isVersion5 ? bare.replace(/^((?:@[^/]+\/)?[^/]+)\/(\d[^_/]*)(?:_.*)?$/, '$1@$2') : bare;
}

function readDocument(lock: Record<string, unknown>): LockEntry[] {
  const isVersion5 = Number(lock.lockfileVersion) < 6;
  if (Number(lock.lockfileVersion) >= 11)
    throw new TareError(`it has lockfileVersion ${String(lock.lockfileVersion)}, which is newer than Tare reads`);
  const importers = lock.importers ? entriesOf(lock.importers).map(([, importer]) => importer) : [lock];
  const asked = importers
    .flatMap(requested)
    .map(([name, value]) => [name, textIn(value) ?? textIn(tableIn(value).version) ?? ''] as const);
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
      hashes: [],
      source: { kind: 'workspace', url },
    }));

  const packages = entriesOf(lock.packages).map(([key, value]): LockEntry => {
    const entry = tableIn(value);
    if (!entry.resolution) throw unknownEntry(key);
    const { integrity, tarball, repo, commit, directory } = tableIn(entry.resolution);
    const id = idOf(key, isVersion5);
    const [name, version] = [textIn(entry.name) ?? splitName(id)[0], textIn(entry.version) ?? splitName(id)[1]];
    const address = repo
      ? `git+${String(repo)}#${String(commit)}`
      : (textIn(tarball) ?? (directory ? `file:${String(directory)}` : undefined));
    return {
      name,
      version,
      direct: direct.has(id),
      hashes: parseHashes(textIn(integrity) ?? ''),
      source: resolvedSource(address, name, version),
    };
  });
  return [...packages, ...links];
}

export const pnpmLock: LockFormat = {
  fileName: 'pnpm-lock.yaml',
  ecosystem: 'npm',
  recognise: ({ text }) => /^["']?lockfileVersion["']?\s*:/m.test(text) && !text.trimStart().startsWith('{'),
  read: ({ text }) => ({
    entries: parseAllDocuments(text, {
      schema: 'failsafe',
      prettyErrors: false,
      logLevel: 'error',
      uniqueKeys: false,
    }).flatMap((document) => {
      if (document.errors[0]) throw new TareError(`it is not valid YAML (${document.errors[0].message})`);
      return readDocument(tableIn(document.toJS()));
    }),
  }),
};
