// What is published under a name: asked of the user's registries, or read from the cache.
import { ecosystemOf } from '../ecosystems';
import type { Ecosystem } from '../ecosystems/ecosystem';
import { TareError } from '../model/errors';
import type { NamedSources, Release, VersionRow, Versions } from '../model/releases';
import { type CachedFile, cachedFilesOf, recordCachedFile } from '../platform/store/cached-releases';
import { readNetworkSettings } from './settings';
import { type Consent, UnknownSource, configurationOf, routeOf } from './sources';
import {
  addressOf,
  embeddedAuthorization,
  isAbridged,
  originText,
  sourceId,
  storedAddress,
} from '../platform/network/address';
import { RequestFailure, isMissing, isOutOfReach } from '../platform/network/failure';
import type { Circumstances, Http } from '../platform/network/http';
import type { Registry } from '../ecosystems/registry';
import type { Index, Setup } from '../platform/network/setup';

export interface Options extends Circumstances, Consent {
  /** Makes no request at all. */
  offline?: boolean | undefined;
  /** Takes a listing that this process fetched in the last few minutes, so that stepping through versions is quick. */
  recent?: boolean;
  /** A larger file is not downloaded. */
  maxBytes?: number;
}

/** A package, and the way to its registries. */
export interface Package {
  ecosystem: Ecosystem;
  registry: Registry;
  name: string;
  setup: Setup;
}

export interface Listing {
  address: string;
  /** From the earliest to the latest. */
  releases: Release[];
}

export async function registryOf(id: string): Promise<Pick<Package, 'ecosystem' | 'registry'>> {
  const ecosystem = ecosystemOf(id);
  if (!ecosystem?.registry) throw new TareError(`Tare knows no registry for ${id} packages`);
  return { ecosystem, registry: await ecosystem.registry() };
}

export async function packageOf(
  id: string,
  spelling: string,
  sources: NamedSources = { locked: null },
  consent?: Consent,
): Promise<Package> {
  const { ecosystem, registry } = await registryOf(id);
  const name = registry.normalise(spelling);
  if (name === null) throw new TareError(`that is not the name of a package on ${ecosystem.title}`);
  const { setup, unknown } = await routeOf(await configurationOf(id, registry, name, sources.folder, consent), sources);
  if (unknown.length > 0) throw new UnknownSource(unknown);
  return { ecosystem, registry, name, setup };
}

export async function connect({ setup }: Package, options: Options): Promise<Http> {
  const lost = setup.indexes.find(({ url }) => isAbridged(url));
  if (lost)
    throw new RequestFailure(
      `the history does not keep the whole of ${lost.url}, which may hold a token; open the lockfiles again`,
      'unreachable',
    );
  return (await import('../platform/network/http')).httpFor(setup, options);
}

/**
 * Only what came from a registry that is in use now: another may hold another package of the same name. Where each
 * version is sought by itself, as by Go and Maven, `version` chooses among them.
 */
export function cachedFiles({ ecosystem, registry, name, setup }: Package, version?: string | null): CachedFile[] {
  const files = cachedFilesOf(ecosystem.id, name);
  const firstOf = (some: CachedFile[]) =>
    setup.indexes
      .map((index) => storedAddress(addressOf(index)))
      .find((each) => some.some((file) => file.registry === each));
  const exact = registry.release ? files.filter(({ release }) => release.version === version) : [];
  const address = firstOf(exact) ?? firstOf(files);
  return files.filter((file) => file.registry === address);
}

/** For the pickers, which know only a name: the usual registry's package may be a namesake of a lockfile's own. */
export function refuseNamesake(pkg: Package): void {
  const agreed = (readNetworkSettings().allowedSources[pkg.ecosystem.id] ?? []).map(sourceId);
  const elsewhere = cachedFilesOf(pkg.ecosystem.id, pkg.name).find(({ registry }) => agreed.includes(registry));
  if (elsewhere && cachedFiles(pkg).length === 0)
    throw new TareError(
      `${pkg.name} came from ${originText(elsewhere.registry)}, which only a lockfile names. To list its versions, set that registry in Settings.`,
    );
}

function inOrder({ ecosystem }: Package, releases: Release[]): Release[] {
  return releases.toSorted((a, b) => ecosystem.compareVersions(a.version, b.version));
}

export function cachedListing(pkg: Package, version?: string | null): Listing {
  const files = cachedFiles(pkg, version);
  const releases = new Map(files.map(({ release }) => [release.version, release]));
  return { address: files[0]?.registry ?? '', releases: inOrder(pkg, [...releases.values()]) };
}

/** A release that was read in full, with what only the listing knows of it, such as a retraction. */
export function withMarksOf(listed: Release | undefined, full: Release): Release {
  const yanked = listed?.files[0]?.yanked ?? null;
  return { ...full, files: full.files.map((file) => ({ ...file, yanked })) };
}

/** A version may have been yanked or deprecated since it was downloaded. */
function refreshRecords(pkg: Package, { address, releases }: Listing): void {
  const byVersion = new Map(releases.map((release) => [release.version, release]));
  for (const cached of cachedFilesOf(pkg.ecosystem.id, pkg.name)) {
    const listed = cached.registry === storedAddress(address) && byVersion.get(cached.release.version);
    if (!listed) continue;
    // Where a release is read apart from the list, the record has more than the list does.
    const release = pkg.registry.release ? withMarksOf(listed, cached.release) : listed;
    recordCachedFile(pkg.ecosystem.id, pkg.name, { ...cached, release });
  }
}

const RECENT_MS = 5 * 60_000;
const RECENT_LISTINGS = 8;
const recent = new Map<string, { listing: Listing; at: number }>();

/** A 403 means "not here" unless credentials were sent and the whole index refuses them. */
async function meansMissing(error: unknown, index: Index, setup: Setup, http: Http): Promise<boolean> {
  if (!(error instanceof RequestFailure)) return false;
  if (isMissing(error)) return true;
  if (index === setup.indexes.at(-1)) return false;
  if (index.forgiving) return true;
  if (!index.mayForbidMissing || error.status !== 403) return false;
  const url = new URL(addressOf(index));
  if (!(embeddedAuthorization(setup.indexes, url) ?? setup.credentialsFor(url).authorization)) return true;
  return http.get(url.href, {}, async (response) => Boolean(await response.text())).catch(() => false);
}

const indexesFor = ({ setup }: Package, version: string | null) =>
  setup.indexes.filter((index) => index.serves?.(version) ?? true);

async function firstListing(pkg: Package, indexes: Index[], http: Http): Promise<Listing> {
  let snapshots: Listing | undefined;
  for (const index of indexes) {
    const address = addressOf(index);
    const releases = await pkg.registry.list(pkg.name, address, http).catch(async (error: unknown) => {
      if (await meansMissing(error, index, pkg.setup, http)) return [];
      throw error;
    });
    if (releases.length === 0) continue;
    const listing = { address, releases: inOrder(pkg, releases) };
    if (!releases.every(({ version }) => pkg.registry.isSnapshot?.(version))) return listing;
    snapshots ??= listing;
  }
  if (snapshots) return snapshots;
  const where = indexes.map(addressOf).join(' or ') || 'any repository for that kind of version';
  throw new RequestFailure(`not found (404) at ${where}; check the name`, 'missing');
}

/** Equal for two requests that one listing answers. */
export const listingKey = (pkg: Package, version: string | null) =>
  JSON.stringify([pkg.ecosystem.id, pkg.name, indexesFor(pkg, version).map(addressOf)]);

/** `version` only rules out indexes that cannot hold it. */
export async function fetchListing(pkg: Package, options: Options, version: string | null = null): Promise<Listing> {
  const key = listingKey(pkg, version);
  const known = recent.get(key);
  if (options.recent && known && Date.now() - known.at < RECENT_MS) return known.listing;
  const label = `Looking up ${pkg.name}`;
  options.onProgress?.({ label, unit: 'files', done: 0, total: null });
  const listing = await firstListing(pkg, indexesFor(pkg, version), await connect(pkg, options));
  refreshRecords(pkg, listing);
  if (options.recent !== undefined) recent.set(key, { listing, at: Date.now() });
  if (recent.size > RECENT_LISTINGS) recent.delete([...recent.keys()][0]!);
  options.onProgress?.({ label, unit: 'files', done: 1, total: 1 });
  return listing;
}

/** Go and Maven ask each index for an exact version, whether it lists that or not. This adds one that is found so. */
export async function withUnlisted(
  pkg: Package,
  version: string | null,
  listing: Promise<Listing>,
  options: Options,
): Promise<Listing> {
  if (version === null || !pkg.registry.release) return listing;
  const listed = await listing.catch((error: unknown) => (isMissing(error) ? null : Promise.reject(error)));
  if (listed?.releases.some((release) => pkg.ecosystem.compareVersions(release.version, version) === 0)) return listed;
  const http = await connect(pkg, options);
  for (const index of indexesFor(pkg, version)) {
    const address = addressOf(index);
    const release = await pkg.registry.release(pkg.name, address, version, http).catch(async (error: unknown) => {
      if (!(await meansMissing(error, index, pkg.setup, http))) throw error;
    });
    if (release) return { address, releases: inOrder(pkg, [...(listed?.releases ?? []), release]) };
  }
  return listing;
}

/** One version in full, for a registry whose list is not enough. */
export async function fetchRelease(
  pkg: Package,
  address: string,
  version: string,
  options: Options,
): Promise<Release | undefined> {
  return pkg.registry.release?.(pkg.name, address, version, await connect(pkg, options)).catch((error: unknown) => {
    if (isMissing(error)) return undefined;
    throw error;
  });
}

export function rowOf({
  version,
  published,
  prerelease,
  tags,
  deprecated,
  files,
  flavour,
}: Release): Omit<VersionRow, 'cached'> {
  const yanked = files.every((file) => file.yanked !== null);
  return { version, published, prerelease, tags, yanked, deprecated: deprecated !== null, ...(flavour && { flavour }) };
}

/** The registry's listing, or where that is out of reach the cached releases, with the reason. */
export async function bestListing(
  pkg: Package,
  options: Options,
  version: string | null = null,
): Promise<Listing & Pick<Versions, 'offline'>> {
  if (options.offline) return { ...cachedListing(pkg, version), offline: 'Tare is set to work offline' };
  try {
    return { ...(await withUnlisted(pkg, version, fetchListing(pkg, options, version), options)), offline: null };
  } catch (error) {
    const cached = cachedListing(pkg, version);
    if (!isOutOfReach(error) || cached.releases.length === 0) throw error;
    return { ...cached, offline: error.message };
  }
}
