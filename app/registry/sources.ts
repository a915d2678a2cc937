// Which indexes are asked for a package: the user's own, and those that a lockfile or its project names.
import { homedir } from 'node:os';
import { dirname, isAbsolute, resolve } from 'node:path';
import type { Registry } from '../ecosystems/registry';
import { TareError } from '../model/errors';
import { DEFAULT_SOURCE, type NamedSources } from '../model/releases';
import { isAbridged, originText, sourceAddress, sourceId } from '../platform/network/address';
import { foldersUpFrom } from '../platform/network/config-file';
import { knownEnvironment } from '../platform/network/environment';
import type { Index, Setup } from '../platform/network/setup';
import { surroundings } from '../platform/system/surroundings';
import { readNetworkSettings } from './settings';

/** A project's configuration as its base commit has it. */
export interface BaseConfiguration {
  /** The folder to read in place of this one. */
  at(folder: string): string;
  /** Whether it counts as the user's own. If not, the user is asked about each of its sources. */
  isTrusted: boolean;
}

/** What may be asked besides the user's own registries. */
export interface Consent {
  /** Sources as a lockfile writes them. */
  allowed?: string[] | undefined;
  base?: BaseConfiguration | undefined;
  /** Keeps each configuration that was read, for work on many packages that need not see the files change. */
  setups?: Map<string, Promise<Setup>>;
}

/** What the configuration says of one name. */
export interface Configuration {
  registry: Registry;
  /** As in the folder that Tare runs in. */
  own: Setup;
  /** As in the lockfile's folder, where that is another. */
  project(): Promise<{ setup: Setup; folder: string } | null>;
  /** Sources that the user has agreed to, as they were written: perhaps with credentials and variables. */
  allowed: string[];
}

/** Where a package would be sought. */
export interface Route {
  setup: Setup;
  /** Addresses that only the lockfile or its project names, and that the user has not agreed to. */
  unknown: string[];
  /** The indexes that only the lockfile or its project names, agreed to or not. */
  foreign: Index[];
  /** True when nothing but a lockfile or a project's own files speak for the indexes. */
  isProjects: boolean;
}

/** The reason of an index that no configuration has. */
export const BY_LOCKFILE = 'the lockfile';

export class UnknownSource extends TareError {
  constructor(readonly addresses: string[]) {
    super(
      `it comes from ${originText(addresses[0]!)}, which is not a configured registry, so it was not fetched or looked up elsewhere`,
    );
  }
}

export async function configurationOf(
  id: string,
  registry: Registry,
  name: string | null,
  folder?: string,
  { allowed = [], base, setups = new Map() }: Consent = {},
): Promise<Configuration> {
  const env = await knownEnvironment();
  const { registries, allowedSources } = readNetworkSettings();
  const url = registries[id];
  const override = url ? { url, reason: "Tare's settings", isPublic: false } : null;
  const setUp = (cwd: string) => {
    const key = JSON.stringify([id, name && (registry.routedBy?.(name) ?? name), cwd, url]);
    if (!setups.has(key)) setups.set(key, registry.setUp(name, { env, cwd, override }));
    return setups.get(key)!;
  };
  let project: ReturnType<Configuration['project']> | undefined;
  const standIn = (real: string) => base?.at(real) ?? resolve(real);
  const ownFolder = standIn(folder && base?.isTrusted ? folder : surroundings().cwd);
  const load = async () => {
    const other = folder ? standIn(folder) : ownFolder;
    return other === ownFolder ? null : { setup: await setUp(other), folder: other };
  };
  return {
    registry,
    own: await setUp(ownFolder),
    project: () => (project ??= load()),
    allowed: [...allowed, ...(allowedSources[id] ?? [])],
  };
}

const allOf = ({ indexes, others = [] }: Setup) => [...indexes, ...others];
const isAt = (address: string) => (index: Index) =>
  [index.url, index.mirrors].some((url) => url && sourceId(url) === sourceId(address));

/** Set by a file in the folder or above it, other than the user's own files in the home folder. */
function isSetIn(folder: string, { reason, isPublic }: Index): boolean {
  const holder = dirname(reason).replace(/[/\\]\.(?:cargo|bundle)$/, '');
  return !isPublic && isAbsolute(reason) && holder !== homedir() && foldersUpFrom(folder).includes(holder);
}

function defaultsOf(own: Setup): Index[] {
  const general = allOf(own).filter(({ only }) => !only);
  const usual = own.indexes.filter(({ only }) => !only);
  const official = general.find(({ isPublic }) => isPublic);
  if (official) return [official];
  return [usual, general, own.indexes].find((indexes) => indexes.length > 0)!;
}

/** As pip does in a requirements file. */
const expanded = (url: string) =>
  url.replace(/\$\{(\w+)\}/g, (whole, name: string) => surroundings().env[name] ?? whole);

export async function routeOf(configuration: Configuration, { locked, extra = [] }: NamedSources): Promise<Route> {
  const { registry, own, allowed } = configuration;
  const isDefault = async (address: string) =>
    address === DEFAULT_SOURCE || (URL.canParse(address) && (await registry.isPublic(new URL(address))));
  const isLockedToDefault = locked !== null && (await isDefault(locked));
  const project = isLockedToDefault ? null : await configuration.project();
  const isOwn = (index: Index) => allOf(own).some(isAt(sourceAddress(index.url)));
  const foreign = new Set(
    project ? allOf(project.setup).filter((index) => isSetIn(project.folder, index) && !isOwn(index)) : [],
  );
  const usual = project?.setup.indexes.some((index) => foreign.has(index)) ? project.setup.indexes : own.indexes;
  const known = [...usual, ...allOf(own), ...foreign];
  const spellings = new Map(
    allowed
      .filter((url) => !isAbridged(url))
      .toReversed()
      .map((url) => [sourceId(url), url]),
  );
  const agreed = new Set(allowed.flatMap((url) => [sourceId(url), sourceId(expanded(url))]));

  const indexesAt = async (named: string): Promise<Index[]> => {
    if (await isDefault(named)) return defaultsOf(own);
    const address = sourceAddress(named);
    const url = URL.parse(address);
    const isNear = (index: Index) => registry.locksFileAddresses && url && URL.parse(index.url)?.origin === url.origin;
    const found = known.find(isAt(address)) ?? known.find(isNear);
    if (found) return [found];
    const spelling = spellings.get(sourceId(address)) ?? (allowed.includes(sourceId(address)) ? address : undefined);
    const index = { url: spelling ? expanded(spelling) : address, reason: BY_LOCKFILE, isPublic: false };
    if (spelling) agreed.add(sourceId(index.url));
    if (!url || !own.knows?.(url)) foreign.add(index);
    return [index];
  };
  const added = (await Promise.all(extra.map(indexesAt))).flat();
  const indexes = [...new Set([...added, ...(locked === null ? usual : await indexesAt(locked))])].toSorted(
    (a, b) => Number(a.isPublic) - Number(b.isPublic),
  );

  const strangers = indexes.filter((index) => foreign.has(index));
  const origins = new Set(strangers.map(({ url }) => URL.parse(url)?.origin));
  const extras = new Set(added);
  return {
    // A project's files may give credentials for its own indexes, but never a proxy or a certificate to trust.
    setup: {
      ...own,
      indexes: indexes.map((index) => (extras.has(index) ? { ...index, mayForbidMissing: true } : index)),
      credentialsFor: (url) => (project && origins.has(url.origin) ? project.setup : own).credentialsFor(url),
    },
    unknown: strangers.map(({ url }) => sourceAddress(url)).filter((address) => !agreed.has(sourceId(address))),
    foreign: strangers,
    isProjects:
      !isLockedToDefault && indexes.every((index) => foreign.has(index) || isSetIn(surroundings().cwd, index)),
  };
}

/** Those of a lockfile's own indexes that are among `addresses`. As written, they carry their credentials. */
export function spellingsOf(addresses: string[], indexes: string[]): string[] {
  const agreed = new Set(addresses.map(sourceId));
  return indexes.filter((url) => agreed.has(sourceId(url)));
}
