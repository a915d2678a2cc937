import { anyOf, termsOfTable } from '../install-terms';
import { parse } from 'smol-toml';
import { parseHashes } from '../hashes';
import { type LockFormat, type LockText, type LockedSource, unknownEntry } from '../lock-format';
import { entriesOf, listIn, tableIn, textIn } from '../manifest';
import { type TomlTable, lockedName, tablesIn } from './lock-tables';

/** The names in the Pipfile beside the lockfile; null if there is none to read. */
function askedByPipfile({ companion }: LockText): Set<string> | null {
  try {
    const { source, requires, scripts, pipenv, ...groups } = parse(companion('Pipfile') ?? '=');
    return new Set(
      Object.values(groups)
        .flatMap(entriesOf)
        .map(([name]) => lockedName(name)),
    );
  } catch {
    return null;
  }
}

function elsewhere({ git, hg, svn, bzr, ref, file, path }: TomlTable): LockedSource | undefined {
  const [repository, place] = [textIn(git ?? hg ?? svn ?? bzr), textIn(file ?? path)];
  if (repository) return { kind: 'git', url: `${repository}#${textIn(ref) ?? ''}` };
  return place ? { kind: /^https?:/.test(place) ? 'url' : 'path', url: place } : undefined;
}

const OF_A_PACKAGE = {
  harmless: anyOf('version hashes index git hg svn bzr ref file path'),
  choice: anyOf('markers extras editable'),
};

export const pipfileLock: LockFormat = {
  fileName: 'Pipfile.lock',
  ecosystem: 'pypi',
  recognise: ({ json }) => 'pipfile-spec' in tableIn(json()?._meta),
  read(lock) {
    const { _meta: meta, ...groups } = lock.json()!;
    const asked = askedByPipfile(lock);
    const sources = tablesIn(tableIn(meta).sources).map(({ name, url }) => ({
      name,
      url: String(url).replace(/\$(\w+)/g, '${$1}'),
    }));
    const addresses = new Map(sources.map(({ name, url }) => [name, url]));
    const entries = Object.entries(groups)
      .flatMap(([group, packages]) => entriesOf(packages).map(([spelling, value]) => ({ group, spelling, value })))
      .map(({ group, spelling, value }) => {
        const [name, entry] = [lockedName(spelling), tableIn(value)];
        const version = /^===?([\w.!+-]+)$/.exec(textIn(entry.version) ?? '')?.[1] ?? '';
        // Pipenv asks its first source for a package that names none.
        const url = entry.index === undefined ? (sources[0]?.url ?? null) : addresses.get(entry.index);
        if (url === undefined) throw unknownEntry(name);
        const source = elsewhere(entry) ?? { kind: 'registry', url };
        return {
          name,
          version,
          source,
          dev: group === 'develop',
          terms: termsOfTable(entry, OF_A_PACKAGE),
          direct: asked && asked.has(name),
          hashes: parseHashes(listIn(entry.hashes).join(' ')),
        };
      });
    return {
      entries: entries.filter(({ source }) => source.url !== '.'),
      indexes: sources.map(({ url }) => ({ url, role: 'named' })),
    };
  },
};
