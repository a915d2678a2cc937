import { parseSyml } from '@yarnpkg/parsers';
import type { LockContents, LockFormat, LockText, LockEntry } from '../lock-format';
import { entriesOf, listIn, tableIn, textIn } from '../manifest';
import { TareError, causeOf } from '../../model/errors';
import { addTo, groupedBy } from '../../model/multimap';
import { parseHashes } from '../hashes';
import { workspaceFolders } from '../workspace-folders';
import { isDevIn, projectManifest, requested, resolvedSource, splitName } from './lock-sources';

type Entry = Record<string, unknown>;

const CLASSIC = /^[ \t]+version +"/m;

/** Yarn lets a name share an entry with an alias that resolves to the same file. The alias names the package. */
function classicRow(descriptors: string[], entry: Entry): Omit<LockEntry, 'direct'> {
  const [alias, range] = splitName(descriptors[0]!);
  const [version, resolved] = [String(entry.version), textIn(entry.resolved)];
  const targets = descriptors.flatMap((each) => /^npm:(@?[a-z\d][^@]*)/i.exec(splitName(each)[1])?.[1] ?? []);
  const name = targets[0] ?? alias;
  const sha1 = /\.tgz#([\da-f]{40})$/.exec(resolved ?? '')?.[1];
  const hashes = parseHashes(textIn(entry.integrity) ?? (sha1 ? `sha1:${sha1}` : ''));
  return {
    name,
    version,
    hashes,
    source: resolvedSource(resolved ?? (/^(?:file|link):/.test(range) ? range : undefined), name, version),
  };
}

/** Null for the project itself, and for a patch, whose package has an entry of its own. */
function berryRow(entry: Entry): Omit<LockEntry, 'direct'> | null {
  const [name, reference] = splitName(String(entry.resolution));
  if (reference === 'workspace:.' || reference.startsWith('patch:')) return null;
  const version = reference.startsWith('npm:') ? reference.slice(4).replace(/::.*/, '') : String(entry.version);
  const archive = new URLSearchParams(reference.split('::')[1]).get('__archiveUrl') ?? undefined;
  // Hashes made under different cache keys cannot be compared, so the key is part of the algorithm's name.
  const [, key = '', hex] = /^(?:(\w+)\/)?(\w+)$/.exec(textIn(entry.checksum) ?? '') ?? [];
  const hashes = hex ? [{ algorithm: `yarn-berry-${key || String(entry.cacheKey)}`, hex }] : [];
  return {
    name,
    version,
    hashes,
    source: resolvedSource(reference.startsWith('npm:') ? archive : reference, name, version),
  };
}

function parse(text: string): Record<string, unknown> {
  const tidy = `${text
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n')
    .trimEnd()}\n`;
  try {
    // The parser tells the classic format by its opening comment.
    return parseSyml(CLASSIC.test(text) ? `# yarn lockfile v1\n${tidy.replace(/^[ \t]*#.*\n/gm, '')}` : tidy);
  } catch (error) {
    throw new TareError(`it is not a valid yarn.lock (${causeOf(error).split('\n')[0]})`);
  }
}

type Asked = { name: string; range: unknown; dev: boolean | null };

/** Classic Yarn does not record what the project asks for. Null without its package.json. */
function classicRequests(lock: LockText): Asked[] | null {
  const root = projectManifest(lock.companion);
  if (!root) return null;
  const folders = workspaceFolders(listIn(tableIn(root.workspaces).packages ?? root.workspaces), lock);
  return [root, ...folders.map((folder) => tableIn(projectManifest(lock.companion, folder)))].flatMap((manifest) =>
    requested({ ...manifest, peerDependencies: null }).map(([name, range]) => ({
      name,
      range,
      dev: isDevIn(manifest, name),
    })),
  );
}

/** Berry records it, but not what is for development. */
function berryRequests(entries: Entry[], { companion }: LockText): Asked[] {
  return entries.flatMap((entry) => {
    const folder = textIn(entry.resolution)?.split('@workspace:')[1];
    if (folder === undefined) return [];
    const manifest = projectManifest(companion, folder);
    return entriesOf(entry.dependencies).map(([name, range]) => ({
      name,
      range,
      dev: manifest && isDevIn(manifest, name),
    }));
  });
}

function read(lock: LockText): LockContents {
  const { __metadata: metadata, ...all } = parse(lock.text);
  // The parser gives each descriptor of a classic entry a key of its own, with the same value.
  const entries = [...groupedBy(entriesOf(all), ([, value]) => value)].map(
    ([value, keys]) => [keys.flatMap(([key]) => key.split(/,\s*/)), tableIn(value)] as const,
  );
  const rows = entries.flatMap(([descriptors, entry]) => {
    if (!textIn(entry.version) || (metadata && !entry.resolution))
      throw new TareError(`its entry for ${descriptors[0]} is incomplete`);
    const row = metadata
      ? berryRow({ ...entry, cacheKey: tableIn(metadata).cacheKey })
      : classicRow(descriptors, entry);
    return row ? [{ row, descriptors, entry, node: descriptors[0]! }] : [];
  });
  const nodes = new Map(rows.flatMap(({ descriptors, node }) => descriptors.map((each) => [each, node])));
  // A patch or a resolution replaces the range that was asked for, and then any version of the name may be meant.
  const nodeOf = (name: string, range: unknown) =>
    nodes.get(`${name}@${String(range)}`) ?? nodes.get(`${name}@npm:${String(range)}`) ?? name;
  const needs = new Map<string, string[]>();
  for (const { row, entry, node } of rows) {
    addTo(needs, splitName(node)[0], node);
    const needed = row.source.kind === 'workspace' ? [] : [entry.dependencies, entry.optionalDependencies];
    needs.set(
      node,
      needed.flatMap(entriesOf).map(([name, range]) => nodeOf(name, range)),
    );
  }
  const asked = metadata
    ? berryRequests(
        entries.map(([, entry]) => entry),
        lock,
      )
    : classicRequests(lock);
  const roots = asked?.map(({ name, range, dev }) => ({ name, dev, node: nodeOf(name, range) }));
  const direct = roots ? new Set(roots.map(({ node }) => node)) : null;
  return {
    entries: rows.map(({ row, node }) => ({ ...row, node, direct: direct && direct.has(node) })),
    graph: roots && { roots, needs },
  };
}

export const yarnLock: LockFormat = {
  fileName: 'yarn.lock',
  ecosystem: 'npm',
  recognise: ({ text }) => /^(?:# yarn lockfile v1|"?__metadata"?:)/m.test(text) || CLASSIC.test(text),
  read,
};
