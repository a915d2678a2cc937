// What is published under a name: asked of the user's registries, or read from the cache.
import { ecosystemOf } from '../ecosystems';
import type { Ecosystem } from '../ecosystems/ecosystem';
import { TareError } from '../model/errors';
import type { Release, VersionRow, Versions } from '../model/releases';
import { type CachedFile, cachedFilesOf, recordCachedFile } from '../store/cached-releases';
import { folders } from '../store/folders';
import { readSettings } from '../store/settings-file';
import { addressOf } from '../network/address';
import { RequestFailure, isMissing, isOutOfReach } from '../network/failure';
import type { Circumstances, Http } from '../network/http';
import type { Registry } from '../ecosystems/registry';
import type { Setup } from '../network/setup';

export interface Options extends Circumstances {
  /** Makes no request at all. */
  offline?: boolean | undefined;
  /** Takes a listing that this process fetched in the last few minutes, so that stepping through versions is quick. */
  recent?: boolean;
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

export async function setupOf(id: string, name: string | null): Promise<Setup> {
  const url = readSettings(folders().settingsFile).registries[id];
  const override = url ? { url, reason: "Tare's settings", isPublic: false } : null;
  return (await registryOf(id)).registry.setUp(name, { env: process.env, cwd: process.cwd(), override });
}

export async function packageOf(id: string, spelling: string): Promise<Package> {
  const { ecosystem, registry } = await registryOf(id);
  const name = registry.normalise(spelling);
  if (name === null) throw new TareError(`that is not the name of a package on ${ecosystem.title}`);
  return { ecosystem, registry, name, setup: await setupOf(id, name) };
}

export async function connect({ setup }: Package, options: Options): Promise<Http> {
  return (await import('../network/http')).httpFor(setup, options);
}

/** Only what came from a registry that is in use now: another may hold another package of the same name. */
export function cachedFiles({ ecosystem, name, setup }: Package): CachedFile[] {
  const files = cachedFilesOf(ecosystem.id, name);
  const address = setup.indexes.map(addressOf).find((each) => files.some((file) => file.registry === each));
  return files.filter((file) => file.registry === address);
}

function inOrder({ ecosystem }: Package, releases: Release[]): Release[] {
  return releases.toSorted((a, b) => ecosystem.compareVersions(a.version, b.version));
}

export function cachedListing(pkg: Package): Listing {
  const files = cachedFiles(pkg);
  const releases = new Map(files.map(({ release }) => [release.version, release]));
  return { address: files[0]?.registry ?? '', releases: inOrder(pkg, [...releases.values()]) };
}

/** A version may have been yanked or deprecated since it was downloaded. */
function refreshRecords(pkg: Package, { address, releases }: Listing): void {
  for (const cached of cachedFiles(pkg)) {
    const release = cached.registry === address && releases.find(({ version }) => version === cached.release.version);
    // Where a release is read apart from the list, the record has more than the list does.
    if (release && !pkg.registry.release) recordCachedFile(pkg.ecosystem.id, pkg.name, { ...cached, release });
  }
}

const RECENT_MS = 5 * 60_000;
const RECENT_LISTINGS = 8;
const recent = new Map<string, { listing: Listing; at: number }>();

export async function fetchListing(pkg: Package, options: Options): Promise<Listing> {
  const addresses = pkg.setup.indexes.map(addressOf);
  const key = JSON.stringify([pkg.ecosystem.id, pkg.name, addresses]);
  const known = recent.get(key);
  if (options.recent && known && Date.now() - known.at < RECENT_MS) return known.listing;
  const label = `Looking up ${pkg.name}`;
  options.onProgress?.({ label, unit: 'files', done: 0, total: null });
  const http = await connect(pkg, options);
  for (const [at, address] of addresses.entries()) {
    const releases = await pkg.registry.list(pkg.name, address, http).catch((error: unknown) => {
      const isForgiven =
        pkg.setup.indexes[at]!.forgiving && at + 1 < addresses.length && error instanceof RequestFailure;
      if (isMissing(error) || isForgiven) return [];
      throw error;
    });
    if (releases.length === 0) continue;
    const listing = { address, releases: inOrder(pkg, releases) };
    refreshRecords(pkg, listing);
    if (options.recent !== undefined) recent.set(key, { listing, at: Date.now() });
    if (recent.size > RECENT_LISTINGS) recent.delete([...recent.keys()][0]!);
    options.onProgress?.({ label, unit: 'files', done: 1, total: 1 });
    return listing;
  }
  throw new RequestFailure(`not found (404) at ${addresses.join(' or ')}; check the name`, 'missing');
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
}: Release): Omit<VersionRow, 'cached'> {
  const yanked = files.every((file) => file.yanked !== null);
  return { version, published, prerelease, tags, yanked, deprecated: deprecated !== null };
}

/** The registry's listing, or where that is out of reach the cached releases, with the reason. */
export async function bestListing(pkg: Package, options: Options): Promise<Listing & Pick<Versions, 'offline'>> {
  if (options.offline) return { ...cachedListing(pkg), offline: 'Tare is set to work offline' };
  try {
    return { ...(await fetchListing(pkg, options)), offline: null };
  } catch (error) {
    const cached = cachedListing(pkg);
    if (!isOutOfReach(error) || cached.releases.length === 0) throw error;
    return { ...cached, offline: error.message };
  }
}
