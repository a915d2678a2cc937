import type { Artifact } from '../model/artifact';
import { TareError, causeOf, naming } from '../model/errors';
import { SIDES, type Side, type Sides } from '../model/report';
import { releaseArtifacts } from '../platform/store/eviction';
import {
  type Listing,
  type Options,
  cachedListing,
  fetchListing,
  fetchRelease,
  listingKey,
  packageOf,
  withUnlisted,
} from './catalogue';
import { type ChosenFile, download, fromCache } from './download';
import { addressOf } from '../platform/network/address';
import { isOutOfReach } from '../platform/network/failure';
import { type Listed, NOT_CACHED, type DownloadPlan, planSides, subjectOf } from './plan';
import { type Request } from '../model/releases';
import { exactRelease, findRelease } from './versions';

export type { Request };
export { releaseArtifacts };

type Named = Pick<Listed, 'request' | 'pkg'>;

async function bothSides<T>(work: (side: Side) => Promise<T>): Promise<Sides<T>> {
  const [before, after] = await Promise.all(SIDES.map(work));
  return { old: before!, new: after! };
}

/** If one side fails, the other is stopped and released. */
async function obtain(
  plan: DownloadPlan,
  get: (choice: ChosenFile, signal: AbortSignal) => Promise<Artifact>,
): Promise<Sides<Artifact>> {
  const stop = new AbortController();
  const got: Artifact[] = [];
  const tasks = SIDES.map(async (side) => {
    const choice = plan[side];
    if (!('pkg' in choice)) return choice;
    try {
      const artifact = await naming(choice.file.name, () => get(choice, stop.signal));
      got.push(artifact);
      return artifact;
    } catch (error) {
      stop.abort(error);
      throw error;
    }
  });
  await Promise.allSettled(tasks);
  if (stop.signal.aborted) {
    releaseArtifacts(got);
    throw stop.signal.reason;
  }
  const [{ warning: _old, ...before }, { warning: _new, ...after }] = [await tasks[0]!, await tasks[1]!];
  return { old: before, new: { ...after, ...(plan.warning && { warning: plan.warning }) } };
}

async function fromCacheAlone(sides: Sides<Named | Artifact>, cacheOnly: boolean): Promise<Sides<Artifact>> {
  const list = (side: Named | Artifact) =>
    'pkg' in side ? { ...side, ...cachedListing(side.pkg, side.request.version), cacheOnly } : side;
  return obtain(await planSides({ old: list(sides.old), new: list(sides.new) }), async (choice) => {
    const artifact = await fromCache(choice);
    if (!artifact) throw new TareError(NOT_CACHED);
    return artifact;
  });
}

/** A tag, a range or a default may mean another version by now. */
function isSettled(side: Named | Artifact): boolean {
  if (!('pkg' in side)) return true;
  const { version } = side.request;
  return version !== null && exactRelease(side.pkg, cachedListing(side.pkg, version).releases, version) !== undefined;
}

/** By `listingKey`: both sides are mostly of one package. */
type Listings = Map<string, Promise<Listing>>;

/** How long a comparison that is in the cache waits for its registry. */
const REFRESH_MS = 10_000;
/** A registry that let that time pass is left alone for this long, so that a queue does not wait for it at every row. */
const SILENT_MS = 60_000;
const silentSince = new Map<string, number>();

/** Brings the cache's record of a side up to date. Returns what the user should know if that cannot be done. */
async function refresh({ pkg, request }: Named, listings: Listings, options: Options): Promise<string | undefined> {
  const [key, indexes] = [listingKey(pkg, request.version), JSON.stringify(pkg.setup.indexes.map(addressOf))];
  const stale = (cause: string) =>
    `Whether ${pkg.name} was yanked or deprecated since it was last looked up is not known: ${cause}.`;
  const silence = stale('its registry did not answer in time');
  if (Date.now() - (silentSince.get(indexes) ?? 0) < SILENT_MS) return silence;
  const deadline = AbortSignal.timeout(REFRESH_MS);
  const signal = AbortSignal.any([deadline, ...(options.signal ? [options.signal] : [])]);
  if (!listings.has(key)) listings.set(key, fetchListing(pkg, { ...options, signal }, request.version));
  try {
    const { releases } = await listings.get(key)!;
    // RubyGems yanks a version by taking it off the list. Go and Maven have versions that were never on it.
    const isGone = !pkg.registry.release && !exactRelease(pkg, releases, request.version!);
    return isGone ? `${subjectOf(request)} is no longer listed by its registry.` : undefined;
  } catch (error) {
    options.signal?.throwIfAborted();
    listings.delete(key);
    if (!deadline.aborted && (error as Error).name !== 'AbortError') return stale(causeOf(error));
    silentSince.set(indexes, Date.now());
    return silence;
  }
}

/** Two exact versions from the cache, with what their registry says of them today. Null if a file is not there. */
async function fromRefreshedCache(
  sides: Sides<Named | Artifact>,
  listings: Listings,
  options: Options,
): Promise<Sides<Artifact> | null> {
  const named = Object.values(sides).filter((side) => 'pkg' in side);
  const doubts = await Promise.all(named.map((side) => refresh(side, listings, options)));
  const cached = await fromCacheAlone(sides, false).catch(() => null);
  const warning = [...new Set([cached?.new.warning, ...doubts])].filter(Boolean).join(' ');
  return cached && { ...cached, new: { ...cached.new, ...(warning && { warning }) } };
}

async function fromRegistry(
  sides: Sides<Named | Artifact>,
  listings: Listings,
  options: ResolveOptions,
): Promise<Sides<Artifact>> {
  const listed = await bothSides<Listed | Artifact>(async (which) => {
    const side = sides[which];
    if (!('pkg' in side)) return side;
    const { pkg, request } = side;
    const key = listingKey(pkg, request.version);
    if (!listings.has(key)) listings.set(key, fetchListing(pkg, options, request.version));
    const complete = (listing: Promise<Listing>) =>
      naming(request.name, () => withUnlisted(pkg, request.version, listing, options));
    let listing = await complete(listings.get(key)!);
    // A version that was unpublished since is still to be had from the cache.
    const isGone = isSettled(side) && !exactRelease(pkg, listing.releases, request.version!);
    // A recent listing may be older than the version that is asked for.
    if (options.recent && !isGone && request.version && !findRelease(pkg, listing.releases, request.version))
      listing = await complete(fetchListing(pkg, { ...options, recent: false }, request.version));
    if (isGone) return { ...side, ...cachedListing(pkg, request.version), cacheOnly: true };
    return {
      ...side,
      ...listing,
      cacheOnly: false,
      inFull: (version) => fetchRelease(pkg, listing.address, version, options),
    };
  });
  return obtain(await planSides(listed), async (choice, stopped) => {
    const signal = options.signal ? AbortSignal.any([options.signal, stopped]) : stopped;
    return (await fromCache(choice)) ?? download(choice, { ...options, signal });
  });
}

export interface ResolveOptions extends Options {
  /** Lets the cache stand in for a registry that is out of reach, and hears of it. */
  onOffline?: (reason: string) => void;
}

/** Two sides that are sources get the runtimes of their builds. Where those cannot be had, a warning says so. */
async function withRuntimes(sides: Sides<Named | Artifact>, found: Sides<Artifact>, options: ResolveOptions) {
  const builtOf = (side: Side): Named | undefined => {
    const [named, { origin }] = [sides[side], found[side]];
    const file = 'pkg' in named && origin?.variant && named.pkg.registry.variants?.builtAs?.(origin.variant);
    return file ? { ...named, request: { ...named.request, version: origin.version, file, hashes: [] } } : undefined;
  };
  const [before, after] = SIDES.map(builtOf);
  if (!before || !after) return found;
  try {
    const built = await obtainSides({ old: before, new: after }, { ...options, recent: true });
    const { runtimeOf } = await import('./runtime');
    return await bothSides(async (side) => {
      const runtime = await runtimeOf(built[side]).finally(() => releaseArtifacts([built[side]]));
      return { ...found[side], origin: { ...found[side].origin!, ...(runtime && { runtime }) } };
    });
  } catch (error) {
    if (options.signal?.aborted) releaseArtifacts(Object.values(found));
    options.signal?.throwIfAborted();
    const doubt = `Which ${after.pkg.ecosystem.runtime!.name} it needs is not known: ${causeOf(error)}.`;
    return { ...found, new: { ...found.new, warning: [found.new.warning, doubt].filter(Boolean).join(' ') } };
  }
}

/**
 * Turns each side that names a published version into a verified file in the cache; an artifact passes through.
 * A file that is cached is not downloaded again. Pass the fetched ones to `releaseArtifacts` when they have been read.
 */
export async function resolveSides(
  requests: Sides<Request | Artifact>,
  options: ResolveOptions = {},
): Promise<Sides<Artifact>> {
  const sides = await bothSides<Named | Artifact>(async (which) => {
    const request = requests[which];
    if ('path' in request) return request;
    const { ecosystem, name, sources } = request;
    return {
      request,
      pkg: await naming(subjectOf(request), () => packageOf(ecosystem, name, sources, options)),
    };
  });
  return withRuntimes(sides, await obtainSides(sides, options), options);
}

async function obtainSides(sides: Sides<Named | Artifact>, options: ResolveOptions): Promise<Sides<Artifact>> {
  if (options.offline) return fromCacheAlone(sides, true);
  const listings: Listings = new Map();
  const warm = isSettled(sides.old) && isSettled(sides.new) && (await fromRefreshedCache(sides, listings, options));
  if (warm) return warm;
  try {
    return await fromRegistry(sides, listings, options);
  } catch (error) {
    options.signal?.throwIfAborted();
    const { cause } = error as Error;
    const cached = options.onOffline && isOutOfReach(cause) && (await fromCacheAlone(sides, true).catch(() => null));
    if (!cached) throw error;
    options.onOffline!(cause.message);
    return cached;
  }
}
