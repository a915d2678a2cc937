// From what the user asked for to one file of one release for each side.
import { type Artifact, NOTHING } from '../model/artifact';
import { TareError, naming } from '../model/errors';
import type { Hash, Release, ReleaseFile, Request } from '../model/releases';
import type { Sides } from '../model/report';
import type { Wanted } from '../model/source';
import { type Listing, type Package, cachedFiles, withMarksOf } from './catalogue';
import type { ChosenFile } from './download';
import { filesMatching, pairFiles, unlikeWarning } from './file-choice';
import { findRelease, noSuchVersion, releaseBefore } from './versions';

/** A request with its package's releases. */
export interface Listed extends Listing {
  request: Request;
  pkg: Package;
  /** True when only cached files can be had. */
  cacheOnly: boolean;
  /** Asks the registry about one version. */
  inFull?(version: string): Promise<Release | undefined>;
}

export type DownloadPlan = Sides<ChosenFile | Artifact> & { warning: string | undefined };

export const subjectOf = ({ name, version }: Wanted) => (version === null ? name : `${name} ${version}`);
export const NOT_CACHED = 'it is not in the cache, or its copy is damaged, and Tare is offline';

/** Undefined stands for nothing. With no version, the old side is the release before the new one. */
async function releaseOf(
  { request, pkg, releases, address, cacheOnly, inFull }: Listed,
  next?: Release,
): Promise<Release | undefined> {
  const before = request.version === null ? (request.before ?? next?.version) : undefined;
  const listed =
    before === undefined
      ? findRelease(pkg, releases, request.version ?? 'latest', request.lowest)
      : releaseBefore(pkg, releases, before);
  const version = listed?.version ?? request.version;
  const full = version === null ? undefined : await inFull?.(version);
  const release = full ? withMarksOf(listed, full) : listed;
  // The cache cannot tell a first release from one whose predecessor was never fetched.
  if (!release && cacheOnly) throw new TareError(NOT_CACHED);
  if (!release && before === undefined) throw noSuchVersion(releases, address);
  return release;
}

function candidatesOf({ request, pkg, cacheOnly }: Listed, release: Release): ReleaseFile[] {
  const files = filesMatching(release.files, request.file, pkg.registry.variants);
  const locked = new Set(request.hashes?.map(({ hex }) => hex));
  const isExpected = (hash: Hash) => locked.has(hash.hex);
  const expected = files.filter(({ hashes }) => hashes.some(isExpected));
  const allowed = expected.length > 0 ? expected : files;
  if (!cacheOnly) return allowed;
  const cached = cachedFiles(pkg, release.version).filter((each) => each.release.version === release.version);
  const names = new Set(cached.map(({ file }) => file));
  const available = allowed.filter(({ name }) => names.has(name));
  if (available.length === 0) throw new TareError(NOT_CACHED);
  return available;
}

export async function planSides(sides: Sides<Listed | Artifact>): Promise<DownloadPlan> {
  const variants = Object.values(sides).find((side) => 'pkg' in side)?.pkg.registry.variants;
  const optionsOf = async (side: Listed | Artifact, next?: Release) => {
    const fixed = (artifact: Artifact) => {
      const local = artifact.form === 'nothing' ? null : (variants?.ofLocal(artifact.label) ?? null);
      const variant = artifact.origin ? artifact.origin.variant : local;
      return [{ variant, yanked: null as string | null, side: artifact as ChosenFile | Artifact }];
    };
    if (!('pkg' in side)) return fixed(side);
    return naming(subjectOf(side.request), async () => {
      const { pkg, address, request } = side;
      const release = await releaseOf(side, next);
      if (!release) return fixed(NOTHING);
      const expected = request.hashes ?? [];
      return candidatesOf(side, release).map((file) => ({ ...file, side: { pkg, address, release, file, expected } }));
    });
  };
  const after = await optionsOf(sides.new);
  const next = after[0]!.side;
  const isSame = 'pkg' in next && 'pkg' in sides.old && next.pkg.name === sides.old.pkg.name;
  const pair = pairFiles({ old: await optionsOf(sides.old, isSame ? next.release : undefined), new: after }, variants);
  return { old: pair.old.side, new: pair.new.side, warning: unlikeWarning(pair, variants) };
}
