import { parse } from 'smol-toml';
import type { LockFormat, LockText, Locked, LockedSource } from '../lock-format';
import { entriesOf, listIn, tableIn, textIn } from '../manifest';
import { parseHashes } from '../hashes';
import { requirements } from './lock-requirements';
import { normaliseName } from './names';

type Row = Omit<Locked, 'ecosystem'>;
type Table = Record<string, unknown>;

const tables = (list: unknown) => listIn(list).map(tableIn);
const nameOf = (name: unknown) => normaliseName(String(name)) ?? String(name);
const filesOf = (entry: Table) => tables([entry.sdist, ...listIn(entry.wheels)]);
const identity = (entry: Table) => ({ name: nameOf(entry.name), version: textIn(entry.version) ?? '' });

/** An index keeps a release's files on one host. An installer fetches a file that is listed elsewhere all the same. */
function strayFile(entry: Table): LockedSource | undefined {
  const urls = filesOf(entry).flatMap(({ url }) => textIn(url) ?? []);
  const hosts = urls.map((url) => URL.parse(url)?.host);
  const share = (at: number) => hosts.filter((host) => host === hosts[at]).length;
  const rarest = [...urls.keys()].toSorted((a, b) => share(a) - share(b) || b - a)[0];
  return rarest !== undefined && share(rarest) < urls.length ? { kind: 'url', url: urls[rarest]! } : undefined;
}

function uvSource({ registry, git, url, ...local }: Table): LockedSource {
  if (textIn(registry)?.includes('://')) return { kind: 'registry', url: String(registry) };
  if (git ?? url) return { kind: git ? 'git' : 'url', url: String(git ?? url) };
  return {
    kind: (local.editable ?? local.virtual) ? 'workspace' : 'path',
    url: String(registry ?? Object.values(local)[0]),
  };
}

const uv: LockFormat = {
  fileName: 'uv.lock',
  ecosystem: 'pypi',
  recognise: ({ toml }) => typeof toml()?.version === 'number' && 'requires-python' in toml()!,
  read({ toml }) {
    const packages = tables(toml()!.package).map((entry) => ({
      entry,
      source: strayFile(entry) ?? uvSource(tableIn(entry.source)),
    }));
    const members = packages.filter(({ source }) => source.kind === 'workspace').map(({ entry }) => entry);
    const groups = members.flatMap((entry) => [
      entry.dependencies,
      ...['optional-dependencies', 'dev-dependencies'].flatMap((key) => Object.values(tableIn(entry[key]))),
    ]);
    const asked = [...groups, tableIn(toml()!.manifest).requirements].flatMap(tables);
    return packages
      .filter(({ source }) => source.url !== '.')
      .map(({ entry, source }): Row => ({
        ...identity(entry),
        source,
        direct: asked.some(({ name, version = entry.version }) => name === entry.name && version === entry.version),
        hashes: filesOf(entry).flatMap(({ hash }) => parseHashes(textIn(hash) ?? '')),
      }));
  },
};

/** The names that the pyproject.toml beside the lockfile asks for; null if there is none to read. */
function askedByProject({ companion }: LockText): Set<string> | null {
  try {
    const toml = parse(companion('pyproject.toml') ?? '=');
    const [project, poetry] = [tableIn(toml.project), tableIn(tableIn(toml.tool).poetry)];
    const lists = [
      project.dependencies,
      ...Object.values(tableIn(project['optional-dependencies'])),
      ...Object.values(tableIn(toml['dependency-groups'])),
    ];
    const keyed = [
      poetry.dependencies,
      poetry['dev-dependencies'],
      ...Object.values(tableIn(poetry.group)).map((group) => tableIn(group).dependencies),
    ];
    return new Set(
      [
        ...lists.flatMap(listIn).map((line) => /[\w.-]+/.exec(String(line))?.[0]),
        ...keyed.flatMap(entriesOf).map(([name]) => name),
      ].map(nameOf),
    );
  } catch {
    return null;
  }
}

function poetrySource({ type, url, resolved_reference: commit }: Table): LockedSource {
  if (type === undefined || type === 'legacy') return { kind: 'registry', url: textIn(url) ?? null };
  if (type === 'git') return { kind: 'git', url: `${String(url)}#${String(commit)}` };
  return { kind: type === 'url' ? 'url' : 'path', url: String(url) };
}

const poetry: LockFormat = {
  fileName: 'poetry.lock',
  ecosystem: 'pypi',
  recognise: ({ toml }) => 'content-hash' in tableIn(toml()?.metadata),
  read(lock) {
    const asked = askedByProject(lock);
    // Before its version 2, the format kept all files in one table at the end.
    const listed = new Map(
      entriesOf(tableIn(lock.toml()!.metadata).files).map(([name, files]) => [nameOf(name), files]),
    );
    return tables(lock.toml()!.package).map((entry) => ({
      ...identity(entry),
      source: poetrySource(tableIn(entry.source)),
      direct: asked && asked.has(nameOf(entry.name)),
      hashes: tables(entry.files ?? listed.get(nameOf(entry.name))).flatMap(({ hash }) =>
        parseHashes(textIn(hash) ?? ''),
      ),
    }));
  },
};

function pylockSource(entry: Table): LockedSource {
  const [vcs, archive, directory] = [tableIn(entry.vcs), tableIn(entry.archive), tableIn(entry.directory)];
  if (entry.vcs) return { kind: 'git', url: `${String(vcs.url ?? vcs.path)}#${String(vcs['commit-id'])}` };
  if (archive.url) return { kind: 'url', url: String(archive.url) };
  const file = filesOf(entry).find(({ url, path }) => url ?? path);
  const path = archive.path ?? directory.path ?? (file?.url ? undefined : file?.path);
  return path ? { kind: 'path', url: String(path) } : { kind: 'registry', url: textIn(entry.index) ?? null };
}

const pylock: LockFormat = {
  fileName: 'pylock.toml',
  ecosystem: 'pypi',
  recognise: ({ toml }) => typeof toml()?.['lock-version'] === 'string',
  read(lock) {
    const asked = askedByProject(lock);
    const rows = tables(lock.toml()!.packages).map((entry) => ({
      ...identity(entry),
      source: strayFile(entry) ?? pylockSource(entry),
      direct: asked && asked.has(nameOf(entry.name)),
      hashes: [...filesOf(entry), tableIn(entry.archive)].flatMap(({ hashes }) =>
        entriesOf(hashes).flatMap(([algorithm, hex]) => parseHashes(`${algorithm}:${String(hex)}`)),
      ),
    }));
    return rows.filter(({ source }) => source.url !== '.');
  },
};

export const pypiLockFormats = [uv, poetry, pylock, requirements];
