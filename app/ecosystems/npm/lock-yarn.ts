import { parseSyml } from '@yarnpkg/parsers';
import type { LockFormat, LockText, LockEntry } from '../lock-format';
import { entriesOf, tableIn, textIn } from '../manifest';
import { TareError, causeOf } from '../../model/errors';
import { groupedBy } from '../../model/multimap';
import { parseHashes } from '../hashes';
import { requested, requestedByProject, resolvedSource, splitName } from './lock-sources';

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

function read({ text, companion }: LockText): LockEntry[] {
  const { __metadata: metadata, ...all } = parse(text);
  // The parser gives each descriptor of a classic entry a key of its own, with the same value.
  const entries = [...groupedBy(entriesOf(all), ([, value]) => value)].map(
    ([value, keys]) => [keys.flatMap(([key]) => key.split(/,\s*/)), tableIn(value)] as const,
  );
  const workspaces = entries
    .filter(([, entry]) => textIn(entry.resolution)?.includes('@workspace:'))
    .flatMap(([, entry]) => requested(entry));
  const asked = metadata ? workspaces : requestedByProject(companion);
  const direct =
    asked && new Set(asked.flatMap(([name, range]) => [`${name}@${String(range)}`, `${name}@npm:${String(range)}`]));
  return entries.flatMap(([descriptors, entry]) => {
    if (!textIn(entry.version) || (metadata && !entry.resolution))
      throw new TareError(`its entry for ${descriptors[0]} is incomplete`);
    const row = metadata
      ? berryRow({ ...entry, cacheKey: tableIn(metadata).cacheKey })
      : classicRow(descriptors, entry);
    return row ? [{ ...row, direct: direct && descriptors.some((descriptor) => direct.has(descriptor)) }] : [];
  });
}

export const yarnLock: LockFormat = {
  fileName: 'yarn.lock',
  ecosystem: 'npm',
  recognise: ({ text }) => /^(?:# yarn lockfile v1|"?__metadata"?:)/m.test(text) || CLASSIC.test(text),
  read: (lock) => ({ entries: read(lock) }),
};
