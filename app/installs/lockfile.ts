import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parse as parseToml } from 'smol-toml';
import { ECOSYSTEMS } from '../ecosystems';
import type { Term } from '../ecosystems/install-terms';
import { entriesOf, lineAt, tableIn } from '../ecosystems/manifest';
import { TareError, naming } from '../model/errors';
import { MIB } from '../model/limits';
import { groupedBy } from '../model/multimap';
import { formatBytes } from '../model/wording';
import {
  type LockContents,
  type LockLink,
  type LockFormat,
  type LockText,
  type Locked,
  type LockedIndex,
  unknownEntry,
} from '../ecosystems/lock-format';
import { chainFinder, joinedReason, reasonsIn } from './reasons';

export const MAX_LOCKFILE_BYTES = 64 * MIB;
const CONFLICT = /^(?:<{7}|>{7})(?: |$)/m;

export interface LockfileInput {
  label: string;
  bytes: Uint8Array;
  /** A file by its path from the lockfile's folder; null if there is none. */
  companion(name: string): Uint8Array | null;
  subfolders?(folder: string): string[];
  filesIn?(folder: string): string[];
  /** Where its project's configuration lies. */
  folder?: string;
}

/** The copy that a package, by its name and version, or a member, by its folder, gets for a name. */
export interface Link {
  from: string;
  isMember: boolean;
  as: string;
  to: Pick<Locked, 'name' | 'version'>;
}

export const idOf = ({ name, version }: Link['to']) => `${name} ${version}`;

export interface Lockfile {
  /** The usual file name of its format; null for an empty file. */
  format: string | null;
  packages: Locked[];
  indexes: LockedIndex[];
  /** What the file leaves untold. */
  gaps: string[];
  /** Equal for two files whose terms can be compared. */
  dialect: string;
  terms: Term[];
  termsByPackage: Map<string, Term[]>;
  links: Link[];
  /** The folders of its workspace's members. */
  members: string[];
  /** What each package says of the versions of others that it can work beside. */
  peers: { of: Link['to']; name: string; range: string }[];
  namesFiles: boolean;
  /** The names on a shortest way from one of the project's own dependencies to a copy. Empty where none is known. */
  chainTo(copy: Link['to']): string[];
}

/** Who loads what, and all that the file says beyond its packages. */
function accountOf({ entries, terms = [], members = new Map(), namesFiles, graph }: LockContents) {
  const byNode = new Map(entries.map(({ node, name, version }) => [node, { name, version }]));
  const linked = (from: string, isMember: boolean, links: LockLink[] = []) =>
    links.flatMap(({ as, node }): Link[] => (byNode.has(node) ? [{ from, isMember, as, to: byNode.get(node)! }] : []));
  const described = groupedBy(
    entries.filter((entry) => entry.terms),
    idOf,
  );
  return {
    terms,
    termsByPackage: new Map([...described].map(([id, all]) => [id, all.flatMap((entry) => entry.terms!)])),
    links: [
      ...[...members].flatMap(([folder, links]) => linked(folder, true, links)),
      ...entries.flatMap((entry) => linked(idOf(entry), false, entry.links)),
    ],
    members: [...members.keys()],
    peers: entries.flatMap((entry) =>
      entriesOf(entry.peers).map(([name, range]) => ({ of: byNode.get(entry.node)!, name, range: String(range) })),
    ),
    namesFiles: namesFiles ?? false,
    chainTo: chainFinder(entries, graph),
  };
}

export async function lockFormats(): Promise<LockFormat[]> {
  const formats = (await Promise.all(ECOSYSTEMS.map((ecosystem) => ecosystem.project?.lockFormats() ?? []))).flat();
  return formats.toSorted((a, b) => Number(a.asksLast ?? false) - Number(b.asksLast ?? false));
}

export const decode = (bytes: Uint8Array) => legacyHookDecode(bytes, 'utf-8').replace(/\r\n?/g, '\n');

/** The same package can stand at several places in a tree. Entries that differ in hash or source stay apart. */
function merged(packages: Locked[]): Locked[] {
  const copies = groupedBy(packages, ({ name, version, source, hashes }) =>
    JSON.stringify([name, version, source, hashes]),
  );
  return [...copies.values()].map((all) => ({
    ...(all.find(({ direct }) => direct) ?? all.at(-1)!),
    ...joinedReason(all),
  }));
}

function readAs(format: LockFormat, lock: LockText): Lockfile {
  const { ecosystem, fileName } = format;
  try {
    const contents = format.read(lock);
    const { entries, graph, indexes = [], gaps = [], dialect = '' } = contents;
    const odd = entries.find(
      ({ name, version, source }) => name === '' || (source.kind === 'registry' && version === ''),
    );
    if (odd) throw unknownEntry(odd.name || 'a package without a name');
    const reasonOf = reasonsIn(entries, graph);
    const packages = merged(
      entries.map((entry) => {
        const { name, version, direct, hashes, source, patch, platforms } = entry;
        return {
          ecosystem,
          name,
          version,
          direct,
          hashes,
          source,
          ...(patch && { patch }),
          ...(platforms && { platforms }),
          ...reasonOf(entry),
        };
      }),
    );
    const none = packages.length === 0 ? [`Tare read it as a ${fileName}, and found no package in it`] : [];
    return {
      format: fileName,
      packages,
      indexes,
      gaps: [...none, ...gaps],
      dialect: `${fileName} ${dialect}`,
      ...accountOf(contents),
    };
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new TareError(`it is a damaged ${fileName}: a table stands where a name or a version should`, {
      cause: error,
    });
  }
}

async function read({ bytes, companion, subfolders = () => [], filesIn = () => [] }: LockfileInput): Promise<Lockfile> {
  if (bytes.length > MAX_LOCKFILE_BYTES)
    throw new TareError(`it is larger than the limit of ${formatBytes(MAX_LOCKFILE_BYTES)} for a lockfile`);
  const textOf = (raw: Uint8Array, name: string) => {
    const text = decode(raw);
    if (text.includes('\0')) throw new TareError(`${name} is not text in UTF-8, or in UTF-16 with a byte-order mark`);
    const conflict = CONFLICT.exec(text);
    if (conflict)
      throw new TareError(
        `${name} has merge-conflict markers (${conflict[0].trim()} on line ${lineAt(text, conflict.index)}); resolve them first`,
      );
    return text;
  };
  const text = textOf(bytes, 'it');
  let syntaxError: string | undefined;
  const parsed = (looksLike: RegExp, parse: (source: string) => unknown) => {
    let result: { value?: Record<string, unknown> } | undefined;
    return () => {
      try {
        result ??= looksLike.test(text) ? { value: tableIn(parse(text)) } : {};
      } catch (error) {
        // The rest of a parser's message quotes the text, which may hold a token.
        [result, syntaxError] = [{}, (error as Error).message.split(/\n|, (?:\.{3})?"/)[0]];
      }
      return result.value;
    };
  };
  const lock: LockText = {
    text,
    json: parsed(/^\s*\{/, JSON.parse),
    toml: parsed(
      /^[ \t]*(?:\[\[?\s*(?:packages?|distribution|metadata)\s*\]|(?:lock-)?version\s*=\s*["\d'])/m,
      parseToml,
    ),
    companion(name) {
      const raw = companion(name);
      return raw && textOf(raw, name);
    },
    subfolders,
    filesIn,
  };
  const formats = await lockFormats();
  const format = formats.find((each) => each.recognise(lock));
  if (format) return readAs(format, lock);
  if (text.replace(/#.*/g, '').trim() === '')
    return { format: null, packages: [], indexes: [], gaps: [], dialect: '', ...accountOf({ entries: [] }) };
  throw new TareError(
    syntaxError
      ? `it is damaged or cut short (${syntaxError})`
      : `it is not a lockfile that Tare reads: ${formats.map(({ fileName }) => fileName).join(', ')}`,
  );
}

/** Reads a lockfile of any name, told by its content. Errors begin with its label. */
export function readLockfile(input: LockfileInput): Promise<Lockfile> {
  return naming(input.label, () => read(input));
}
