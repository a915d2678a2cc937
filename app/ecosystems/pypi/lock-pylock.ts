import { TareError } from '../../model/errors';
import { anyOf, termsOfTable } from '../install-terms';
import { parseHashes } from '../hashes';
import type { LockFormat, LockedSource } from '../lock-format';
import { entriesOf, tableIn, textIn } from '../manifest';
import {
  type TomlTable,
  fileHostTerms,
  oddFileTerms,
  lockedFiles,
  lockedName,
  nameAndVersion,
  projectGraph,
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

const OF_THE_FILE = {
  harmless: anyOf('lockversion createdby requirespython packages tool'),
  choice: anyOf('environments extras dependencygroups defaultgroups'),
};
const OF_A_PACKAGE = {
  harmless: anyOf('name version index sdist wheels dependencies requirespython attestationidentities tool'),
  choice: anyOf('marker'),
};

export const pylock: LockFormat = {
  fileName: 'pylock.toml',
  ecosystem: 'pypi',
  recognise: ({ toml }) => typeof toml()?.['lock-version'] === 'string',
  read(lock) {
    if (!/^1(?:\.|$)/.test(String(lock.toml()!['lock-version'])))
      throw new TareError('its lock-version is newer than Tare reads');
    const packages = tablesIn(lock.toml()!.packages);
    const { graph, placeOf } = projectGraph(lock, packages, ({ dependencies }) =>
      tablesIn(dependencies).map(({ name }) => lockedName(name)),
    );
    const rows = packages.map((entry) => ({
      ...nameAndVersion(entry),
      source: strayFile(lockedFiles(entry)) ?? pylockSource(entry),
      ...placeOf(entry),
      terms: [...termsOfTable(entry, OF_A_PACKAGE), ...oddFileTerms(entry, lockedFiles(entry))],
      hashes: [...lockedFiles(entry), tableIn(entry.archive)].flatMap(({ hashes }) =>
        entriesOf(hashes).flatMap(([algorithm, hex]) => parseHashes(`${algorithm}:${String(hex)}`)),
      ),
    }));
    // A tool need not record what needs what, and most do not.
    const hasEdges = packages.some(({ dependencies }) => dependencies);
    return {
      entries: rows.filter(({ source }) => source.url !== '.'),
      graph: hasEdges ? graph : undefined,
      namesFiles: true,
      terms: [
        ...termsOfTable(lock.toml(), OF_THE_FILE),
        ...packages.flatMap((entry) => fileHostTerms(entry.index, lockedFiles(entry))),
      ],
    };
  },
};
