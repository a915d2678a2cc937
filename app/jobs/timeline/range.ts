// Lists the releases between two published sides, and fetches them.
import { statSync } from 'node:fs';
import type { Artifact } from '../../model/artifact';
import { TareError, naming } from '../../model/errors';
import { type Release, ofSameFlavour } from '../../model/releases';
import type { Sides } from '../../model/report';
import type { Timeline } from '../../model/timeline';
import { type Options, bestListing, cachedFiles, packageOf, refuseNamesake } from '../../registry/catalogue';
import { releaseArtifacts, resolveSides } from '../../registry/resolve';

export interface ReleaseRange {
  sides: Sides<Artifact>;
  timeline: Timeline;
  isCached(version: string): boolean;
  /** The release's file that is most like the old side's. Pass it to `letGo` once it has been read. */
  fetch(version: string): Promise<Artifact>;
  letGo(release: Artifact): void;
}

/** A registry that imported old releases dated them within moments of each other, in any order. */
const SAME_TIME_MS = 10 * 60_000;

/** The releases that came out after a higher one. `releases` ascend, and `last` is the date of the one above them all. */
function backportsAmong(releases: Release[], last: string | null): Set<Release> {
  const backports = new Set<Release>();
  let next = Date.parse(last ?? '');
  for (const release of releases.toReversed()) {
    const time = Date.parse(release.published ?? '');
    if (time > next + SAME_TIME_MS) backports.add(release);
    else if (!Number.isNaN(time)) next = time;
  }
  return backports;
}

export async function rangeBetween(
  sides: Sides<Artifact>,
  withPrereleases: boolean,
  options: Options,
): Promise<ReleaseRange> {
  const [from, to] = [sides.old.origin, sides.new.origin];
  if (!from || !to || from.ecosystem !== to.ecosystem || from.name !== to.name)
    throw new TareError('the two sides must be published versions of one package');
  const pkg = await packageOf(to.ecosystem, to.name);
  const order = pkg.ecosystem.compareVersions;
  if (order(from.version, to.version) > 0)
    throw new TareError(`${from.version} is later than ${to.version}; swap them`);
  refuseNamesake(pkg);
  const listing = await naming(to.name, () => bestListing(pkg, { ...options, recent: true }));
  const between = ofSameFlavour(
    listing.releases.filter(({ version }) => order(from.version, version) < 0 && order(version, to.version) < 0),
    { version: to.version, flavour: pkg.registry.flavourOf?.(to.version) },
  );
  const shown = between.filter(({ prerelease }) => withPrereleases || !prerelease);
  const fileOf = ({ files }: Release) => files.find(({ variant }) => variant === to.variant) ?? files[0];
  const cached = new Set(cachedFiles(pkg).map(({ file }) => file));
  const missing = shown.filter((release) => !cached.has(fileOf(release)?.name ?? ''));
  const usualSize = (statSync(sides.old.path).size + statSync(sides.new.path).size) / 2;
  const listed = listing.releases.find((release) => release.version === to.version);
  const backports = backportsAmong(shown, to.published ?? listed?.published ?? null);
  const rows = shown.map((release) => ({
    version: release.version,
    published: release.published,
    publisher: fileOf(release)?.publisher ?? null,
    yanked: fileOf(release)?.yanked ?? null,
    backport: backports.has(release),
    fixes: null,
  }));
  const { version, published, publisher, yanked } = to;
  return {
    sides,
    timeline: {
      releases:
        order(from.version, version) < 0
          ? [...rows, { version, published, publisher, yanked, backport: false, fixes: null }]
          : [],
      prereleasesLeftOut: between.length - shown.length,
      download: {
        releases: missing.length,
        bytes: Math.round(missing.reduce((sum, release) => sum + (fileOf(release)?.size ?? usualSize), 0)),
      },
      offline: listing.offline,
    },
    isCached: (wanted) => !missing.some((release) => release.version === wanted),
    letGo: (release) => releaseArtifacts(release === sides.old || release === sides.new ? [] : [release]),
    async fetch(wanted) {
      if (wanted === version) return sides.new;
      const request = { ecosystem: to.ecosystem, name: to.name, version: wanted };
      return (await resolveSides({ old: sides.old, new: request }, { ...options, recent: true })).new;
    },
  };
}
