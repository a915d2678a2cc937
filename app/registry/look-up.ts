import { TareError, causeOf } from '../model/errors';
import type { LookUp, Match } from '../model/library';
import { readNetworkSettings } from './settings';
import { type Options, type Package, bestListing, cachedListing, packageOf, registryOf } from './catalogue';
import { RequestFailure, isMissing } from '../platform/network/failure';
import { NOT_CACHED } from './plan';
import { type Query, parseQuery } from './query';
import { allRegistries } from './spec';
import { exactRelease, findRelease, noSuchVersion, releaseBefore } from './versions';

type Found = Omit<Match, 'lastApproved'>;
type Candidate = Pick<Match, 'title' | 'spec'> & {
  asksLast: boolean;
  pkg?: Package;
  found?: Omit<Found, 'title' | 'spec'>;
  error?: unknown;
};

/** The name is there, which may make it private, but not that version. */
class NoSuchVersion extends RequestFailure {}

/** Two exact versions that are cached need no registry. */
function findCached(pkg: Package, query: Query): Candidate['found'] {
  // An index that is no address is reported when it is asked.
  if (!pkg.setup.indexes.every(({ url }) => /^https?:/i.test(url) && URL.canParse(url))) return undefined;
  const [before, after] = [query.old, query.new].map(
    (version) => version && exactRelease(pkg, cachedListing(pkg, version).releases, version)?.version,
  );
  if (!before || !after) return undefined;
  const named = { ecosystem: pkg.ecosystem.id, name: pkg.name, file: query.file };
  return { ...named, old: before, new: after, isComplete: true, offline: null };
}

async function find(pkg: Package, query: Query, options: Options): Promise<Candidate['found']> {
  const listing = await bestListing(pkg, options, query.new);
  const versionIn = ({ releases, address, offline }: typeof listing, wanted: string) => {
    const release = findRelease(pkg, releases, wanted, query.old !== null);
    if (release) return release.version;
    if (offline && !options.offline)
      throw new RequestFailure(`${wanted} is not in the cache, and ${offline}`, 'passing');
    if (releases.length === 0) throw new RequestFailure(NOT_CACHED, 'missing');
    throw new NoSuchVersion(`${wanted}: ${offline ? NOT_CACHED : noSuchVersion(releases, address).message}`, 'missing');
  };
  const { releases, offline } = listing;
  const after = versionIn(listing, query.new ?? 'latest');
  const isElsewhere = query.old && pkg.registry.release && !findRelease(pkg, releases, query.old);
  const before = query.old
    ? versionIn(isElsewhere ? await bestListing(pkg, options, query.old) : listing, query.old)
    : (releaseBefore(pkg, releases, after)?.version ?? null);
  // In the cache, the version before may only be the nearest one that was ever fetched.
  const isComplete = query.new !== null && (query.old !== null || offline === null);
  return {
    ecosystem: pkg.ecosystem.id,
    name: pkg.name,
    old: before,
    new: after,
    file: query.file,
    isComplete,
    offline,
  };
}

async function candidatesFor(query: Query): Promise<Candidate[]> {
  const versions = [query.old, query.new].filter((version) => version !== null).join(' → ');
  const fitting = (await allRegistries()).filter(
    ({ id, registry }) => (query.ecosystem ?? id) === id && registry.normalise(query.name) !== null,
  );
  return Promise.all(
    fitting.map(async ({ id, registry }) => {
      const { title } = (await registryOf(id)).ecosystem;
      const named = {
        title,
        asksLast: registry.asksLast ?? false,
        spec: `${registry.prefix}:${query.name}${versions && `@${versions}`}`,
      };
      return packageOf(id, query.name).then(
        (pkg) => ({ ...named, pkg }),
        (error: unknown) => ({ ...named, error }),
      );
    }),
  );
}

/**
 * Finds a name in every ecosystem that it could belong to. The user's own registries are asked first, and the public
 * ones only once all of those have said that they do not have it.
 */
export async function lookUpPackage(
  text: string,
  options: Options,
): Promise<Omit<LookUp, 'matches'> & { matches: Found[] }> {
  // Settings that cannot be read stop every ecosystem, and are best said once.
  readNetworkSettings();
  const query = await parseQuery(text);
  const candidates = await candidatesFor(query);
  if (candidates.length === 0)
    throw new TareError('That is not the name of a package. Try a name, name@1.2.3, or name 1.2.3 → 1.3.0.');
  const ask = (group: Candidate[]) =>
    Promise.all(
      group.map(async (candidate) => {
        try {
          candidate.found = await find(candidate.pkg!, query, options);
        } catch (error) {
          candidate.error = error;
        }
      }),
    );
  const usable = candidates.filter(({ pkg }) => pkg);
  const own = usable.filter(({ pkg }) => options.offline || pkg!.setup.indexes.some(({ isPublic }) => !isPublic));
  for (const candidate of usable) candidate.found = findCached(candidate.pkg!, query);
  if (!usable.some(({ found }) => found)) await ask(own);
  const rest = usable.filter((candidate) => !own.includes(candidate));
  const isUnknown = ({ error }: Candidate) => isMissing(error) && !(error instanceof NoSuchVersion);
  // A broken set-up of a tool that the user may not even have in mind must not stop the search.
  const mayGoOn = () =>
    candidates.every(
      (each) =>
        isUnknown(each) ||
        (!each.found && (each.error === undefined || (each.asksLast && !(each.error instanceof RequestFailure)))),
    );
  for (const last of [false, true]) if (mayGoOn()) await ask(rest.filter(({ asksLast }) => asksLast === last));
  options.signal?.throwIfAborted();

  const matches = candidates.flatMap(({ found, title, spec }) => (found ? [{ ...found, title, spec }] : []));
  const open = candidates.filter(({ found, error }) => !found && !isMissing(error));
  if (matches.length > 0) return { matches, elsewhere: open.map(({ title, spec }) => ({ title, spec })) };
  const causes = candidates.map(({ title, spec, error }) =>
    error
      ? `${query.name} on ${title}: ${causeOf(error)}.`
      : `${title} was not asked, since the name may be private; to ask it, type ${spec}.`,
  );
  throw new TareError(causes.join(' '));
}
