import { unescape } from 'node:querystring';
import { parseSyml } from '@yarnpkg/parsers';
import satisfies from 'semver/functions/satisfies.js';
import type { LockContents, LockFormat, LockText, LockEntry } from '../lock-format';
import { entriesOf, listIn, tableIn, textIn } from '../manifest';
import { TareError, causeOf } from '../../model/errors';
import { addTo, groupedBy } from '../../model/multimap';
import { parseHashes } from '../hashes';
import { workspaceFolders } from '../workspace-folders';
import { type Term, termsOf } from '../install-terms';
import { entryTerms, patchAt, isDevIn, projectManifest, requested, resolvedSource, splitName } from './lock-sources';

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

type Asked = { folder: string; name: string; range: unknown; dev: boolean | null };

/** Classic Yarn does not record what the project asks for. Null without its package.json. */
function classicRequests(lock: LockText): Asked[] | null {
  const root = projectManifest(lock.companion);
  if (!root) return null;
  const folders = workspaceFolders(listIn(tableIn(root.workspaces).packages ?? root.workspaces), lock);
  const manifests = ['.', ...folders].map(
    (folder) => [folder, tableIn(projectManifest(lock.companion, folder))] as const,
  );
  const members = new Map(manifests.slice(1).map(([, { name, version }]) => [name, String(version)]));
  // A member that fits the range is linked, although another package may need a published copy of it.
  const isMember = (name: string, range: unknown) => members.has(name) && satisfies(members.get(name)!, String(range));
  return manifests.flatMap(([folder, manifest]) =>
    requested({ ...manifest, peerDependencies: null })
      .filter(([name, range]) => !isMember(name, range))
      .map(([name, range]) => ({ folder, name, range, dev: isDevIn(manifest, name) })),
  );
}

/** Berry records it, but not what is for development. */
function berryRequests(entries: Entry[], { companion }: LockText): Asked[] {
  return entries.flatMap((entry) => {
    const folder = textIn(entry.resolution)?.split('@workspace:')[1];
    if (folder === undefined) return [];
    const manifest = projectManifest(companion, folder);
    return entriesOf(entry.dependencies).map(([name, range]) => ({
      folder,
      name,
      range,
      dev: manifest && isDevIn(manifest, name),
    }));
  });
}

/** `name@patch:PACKAGE#FILES::PARAMETERS`, where the package is spelt as in an address. Yarn's own patches are left out. */
function patchIn(resolution: unknown): { base: string; files: string[] } | undefined {
  const [, base, files = ''] = /^patch:([^#]*)#(.*?)(?:::|$)/.exec(splitName(String(resolution))[1]) ?? [];
  if (base === undefined) return undefined;
  const own = unescape(files)
    .split('&')
    .filter((file) => !/^(?:optional!|~)?builtin<compat\/\w+>$/.test(file));
  return { base: unescape(base), files: own.map((file) => file.replace(/^(?:optional!)?(?:~\/)?/, '')) };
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
  const byResolution = new Map(rows.map((each) => [each.entry.resolution, each]));
  const terms: Term[] = [];
  const patchedTerms = new Map<string, Term[]>();
  for (const [descriptors, entry] of entries) {
    const patch = patchIn(entry.resolution);
    if (!patch) continue;
    const base = byResolution.get(patch.base);
    if (!base) terms.push(...termsOf(entry.resolution, [descriptors[0]!]));
    else {
      for (const each of descriptors) nodes.set(each, base.node);
      patchedTerms.set(base.node, entryTerms(entry));
      base.row.patch ??= patchAt(patch.files.length === 1 ? patch.files[0] : undefined, lock.companion);
      const about = patch.files.length === 1 ? base.row.name : undefined;
      terms.push(...termsOf(patch.files, ['patch', patch.base], { kind: 'patch', about }));
    }
  }
  const byAlias = groupedBy(nodes, ([descriptor]) => splitName(descriptor)[0]);
  const resolutions = tableIn(projectManifest(lock.companion)?.resolutions);
  const nodeAt = (name: string, range: unknown) =>
    nodes.get(`${name}@${String(range)}`) ?? nodes.get(`${name}@npm:${String(range)}`);
  // A patch or a resolution replaces the range that was asked for, and then any version of the name may be meant.
  const nodeOf = (name: string, range: unknown) =>
    nodeAt(name, range) ??
    nodeAt(name, resolutions[name] ?? resolutions[`**/${name}`]) ??
    (new Set(byAlias.get(name)?.map(([, node]) => node)).size === 1 ? byAlias.get(name)![0]![1] : name);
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
    entries: rows.map(({ row, node, entry }) => {
      const own = { ...row, node, direct: direct && direct.has(node) };
      if (row.source.kind === 'workspace') return own;
      const needed = [entry.dependencies, entry.optionalDependencies].flatMap(entriesOf);
      const unlocked = needed.flatMap(([name, range]) => (nodeOf(name, range) === name ? name : []));
      return {
        ...own,
        links: needed.map(([as, range]) => ({ as, node: nodeOf(as, range) })),
        peers: entry.peerDependencies,
        terms: [...entryTerms(entry), ...(patchedTerms.get(node) ?? []), ...termsOf(unlocked, ['not locked'])],
      };
    }),
    terms,
    dialect: metadata ? 'berry' : 'classic',
    members: new Map(
      [...groupedBy(asked ?? [], ({ folder }) => folder)].map(([folder, own]) => [
        folder,
        own.map(({ name, range }) => ({ as: name, node: nodeOf(name, range) })),
      ]),
    ),
    graph: roots && { roots, needs },
  };
}

export const yarnLock: LockFormat = {
  fileName: 'yarn.lock',
  ecosystem: 'npm',
  recognise: ({ text }) => /^(?:# yarn lockfile v1|"?__metadata"?:)/m.test(text) || CLASSIC.test(text),
  read,
};
