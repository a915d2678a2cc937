// Where a locked package comes from, and whether the user's configuration knows that place. No request is made.
import type { Locked } from '../ecosystems/lock-format';
import type { Registry } from '../ecosystems/registry';
import { DEFAULT_SOURCE, type NamedSources } from '../model/releases';
import { shownAddress } from '../model/shown-address';
import { USUAL_REGISTRY } from '../platform/store/planned-upgrade';
import { cacheNameFor } from '../platform/store/cache';
import { storedSource } from '../platform/store/stored-addresses';
import { originText, sourceAddress, sourceId } from '../platform/network/address';
import { type Consent, type Route, configurationOf, routeOf } from '../registry/sources';

const MAX_REPOSITORY_LENGTH = 300;

export interface Sourced extends Locked {
  /** Equal for two spellings of one source; null for "whichever registry is configured". It may hold a secret. */
  place: string | null;
  /** The source in words, without credentials. */
  where: string;
  /** The source as the review file names it: alike on every machine, and without credentials. */
  pinned: string;
  /** True for a registry that the user has configured, or agreed to ask. */
  isConfigured: boolean;
  /** Its address lies on the host of a configured registry, but outside the registry's own path. */
  isBesideIndex?: boolean;
  /** For a registry's package: what the lockfile says of its index, and where that leads. */
  sources?: NamedSources;
  route?: Route | undefined;
}

/** What holds for all packages of one lockfile. */
interface LockSurroundings extends Omit<NamedSources, 'locked'> {
  consent: Consent;
}

/** Takes the user, the password and the query out of any address in a text. What is left is to compare, not to show. */
export function withoutCredentials(text: string): string {
  return text.includes('://') ? text.replace(/(?<=:\/\/)[^/]*@|\?[^#]*/g, '') : text;
}

/** `shown`, with a digest of the whole where that has more, which may be a secret. */
export const concealed = (shown: string, whole: string) =>
  shown === whole ? shown : `${shown} #${cacheNameFor(whole)}`;

/** Each tool spells a repository in its own way, so one that is pinned is told by its host, name and commit. */
function gitPlace(url: string): string {
  const commit = /(?<=[#@]|commit=|tar\.gz\/)[\da-f]{40}\b/.exec(withoutCredentials(url))?.[0];
  const repository = /(?<![\w.-])(?:codeload\.)?([\w.-]+\.[a-z]+)[:/]([^/]+\/[^/#?@]+?)(?:\.git)?(?:[/#?@]|$)/.exec(
    withoutCredentials(url).slice(0, MAX_REPOSITORY_LENGTH),
  );
  return commit && repository ? [repository[1], repository[2], commit].join(' ') : withoutCredentials(url);
}

/** The address of a registry's package without the part that names it. Null where the lockfile gives none. */
export function lockedIndexOf({ name: own, source }: Locked): string | null {
  if (source.kind !== 'registry' || source.url === null) return null;
  const name = source.actual?.name ?? own;
  if (source.url === DEFAULT_SOURCE) return DEFAULT_SOURCE;
  const address = sourceAddress(source.url).replace(/%2f/gi, '/');
  const isFile = address.endsWith('.tgz/') || address.includes('/download/');
  const end = isFile ? address.indexOf(`/${name}/`, address.indexOf('//') + 2) : -1;
  return end < 0 ? sourceAddress(source.url) : address.slice(0, end + 1);
}

async function registryPlace(
  registry: Registry,
  { ecosystem, name }: Locked,
  locked: string | null,
  { consent, ...rest }: LockSurroundings,
) {
  const sources = { locked, ...rest };
  // A configuration that cannot be read is reported by each row that needs it.
  const route = await configurationOf(ecosystem, registry, name, rest.folder, consent)
    .then((configuration) => routeOf(configuration, sources))
    .catch(() => undefined);
  if (locked === null || locked === DEFAULT_SOURCE)
    return { sources, route, place: null, where: 'the registry', pinned: USUAL_REGISTRY, isConfigured: true };
  const [address, origin] = [URL.parse(locked), originText(locked)];
  const isPublic = address !== null && (await registry.isPublic(address));
  // The last index is the public one or its mirror, unless it is there for this name alone.
  const last = route?.setup.indexes.at(-1);
  const place = isPublic ? (last?.only ? 'public' : (URL.parse(last?.url ?? '')?.origin ?? origin)) : origin;
  const isConfigured = isPublic || (route !== undefined && !route.unknown.includes(locked));
  return {
    sources,
    route,
    place,
    where: `the registry ${origin.includes('://') ? 'at' : 'of'} ${origin}`,
    pinned: isPublic ? USUAL_REGISTRY : sourceId(locked),
    isBesideIndex:
      isConfigured &&
      !isPublic &&
      Boolean(address?.host) &&
      !route?.setup.indexes.some(({ url }) => sourceId(url) === sourceId(locked)),
    isConfigured,
  };
}

function outsideRegistries(locked: Locked): Sourced {
  const { kind, url } = locked.source;
  const elsewhere = (where: string, detail = '') => ({
    ...locked,
    where,
    place: `${kind} ${detail}`,
    pinned: storedSource(
      `${kind} ${concealed(kind === 'url' ? originText(url) : withoutCredentials(detail), detail)}`.trim(),
    ),
    isConfigured: false,
  });
  switch (kind) {
    case 'git':
      return elsewhere(`the git repository ${shownAddress(url)}`, gitPlace(url));
    case 'url':
      return elsewhere(`a file at ${URL.parse(url)?.host || 'another address'}`, url.replace(/(?<=:\/\/)[^/]*@/, ''));
    case 'path':
      return elsewhere(`the path ${shownAddress(url)}`, url.replace(/^(?:file:|link:)?(?:\.\/)?|(?:#|::).*/g, ''));
    case 'workspace':
      return elsewhere('the workspace');
    case 'bundled':
      return elsewhere('inside another package');
    default:
      return elsewhere('a range of versions');
  }
}

/** Places the entries of one lockfile. The configuration is read once for all that it treats alike. */
export function placerFor(
  registry: Registry,
  surroundings: LockSurroundings,
): (entries: Locked[]) => Promise<Sourced[]> {
  const known = new Map<string, ReturnType<typeof registryPlace>>();
  const place = async (entry: Locked) => {
    if (entry.source.kind !== 'registry') return outsideRegistries(entry);
    const index = lockedIndexOf(entry);
    const key = JSON.stringify([registry.routedBy?.(entry.name) ?? entry.name, index]);
    if (!known.has(key)) known.set(key, registryPlace(registry, entry, index, surroundings));
    return { ...entry, ...(await known.get(key)!) };
  };
  return (entries) => Promise.all(entries.map(place));
}

export function isSamePlace(a: Sourced, b: Sourced): boolean {
  // Agreeing to ask a source does not make it the usual one.
  const isUsual = ({ place, isConfigured, route }: Sourced) =>
    place === null || (isConfigured && !route?.foreign.length);
  // One host may serve many teams, each under a path of its own.
  if (a.place === b.place) return a.pinned === b.pinned || !b.route?.foreign.length;
  return isUsual(a) && isUsual(b) && (a.place === null || b.place === null);
}
