import { anyOf, termsOfTable } from '../install-terms';
import { shortened } from '../../model/shortened';
import { FROM_REGISTRY, type LockFormat, type LockedSource } from '../lock-format';
import { entriesOf, listIn, tableIn, textIn } from '../manifest';
import {
  type TomlTable,
  fileHostTerms,
  oddFileTerms,
  hashesOfFiles,
  lockedName,
  nameAndVersion,
  projectGraph,
  requiredName,
  strayFile,
  tablesIn,
} from './lock-tables';

function sourceOf({ git, hg, svn, bzr, revision, url, path }: TomlTable): LockedSource | undefined {
  const repository = git ?? hg ?? svn ?? bzr;
  if (repository) return { kind: 'git', url: `${String(repository)}#${String(revision)}` };
  if (url) return { kind: /^https?:/.test(String(url)) ? 'url' : 'path', url: String(url) };
  return path ? { kind: 'path', url: String(path) } : undefined;
}

/** The format has no last line, so a file that was cut short shows only by what its entries lack. */
function gapsOf(packages: TomlTable[], hasFilesApart: boolean): string[] {
  const last = packages.at(-1);
  if (last && !hasFilesApart && !last.files && !sourceOf(last))
    return ['its last entry lists no files, so it may be cut short'];
  const names = new Set(packages.map(({ name }) => lockedName(name)));
  const missing = packages
    .flatMap(({ dependencies }) => listIn(dependencies).map(String))
    .flatMap((line) => (line.includes(';') ? [] : requiredName(line)))
    .find((name) => !names.has(name));
  return missing ? [`it has no entry for ${shortened(missing)}, which a package needs, so it may be cut short`] : [];
}

const OF_A_PACKAGE = {
  harmless: anyOf(
    'name version summary files groups requirespython extras dependencies git hg svn bzr ref revision url path',
  ),
  choice: anyOf('marker editable'),
};

export const pdmLock: LockFormat = {
  fileName: 'pdm.lock',
  ecosystem: 'pypi',
  recognise: ({ toml }) => 'lock_version' in tableIn(toml()?.metadata),
  read(lock) {
    // Before its version 4.3, the format kept all files in one table at the end, by `name version`.
    const listed = new Map(
      entriesOf(tableIn(lock.toml()!.metadata).files).map(([id, files]) => [id.replace(/^\S+/, lockedName), files]),
    );
    const packages = tablesIn(lock.toml()!.package);
    const { graph, placeOf } = projectGraph(lock, packages, ({ dependencies }) =>
      listIn(dependencies).map(requiredName),
    );
    const entries = packages.map((entry) => {
      const { name, version } = nameAndVersion(entry);
      const files = tablesIn(entry.files ?? listed.get(`${name} ${textIn(entry.version)}`));
      const source = sourceOf(entry) ?? strayFile(files) ?? FROM_REGISTRY;
      // Another group may be an extra of the project, which only its pyproject.toml tells.
      const dev = listIn(entry.groups).includes('default') ? false : undefined;
      const terms = [...termsOfTable(entry, OF_A_PACKAGE), ...oddFileTerms(entry, files)];
      return { name, version, source, ...placeOf(entry), dev, terms, hashes: hashesOfFiles(files) };
    });
    const terms = [
      ...termsOfTable(lock.toml(), { harmless: anyOf('package metadata') }),
      ...packages.flatMap(({ files }) => fileHostTerms(null, tablesIn(files))),
    ];
    return { entries, graph, terms, gaps: gapsOf(packages, listed.size > 0) };
  },
};
