import { NotPublished, type TareError } from '../model/errors';
import { type Release, nearest, ofSameFlavour } from '../model/releases';
import { type Package, rowOf } from './catalogue';

const NAMED_IN_A_REFUSAL = 3;

/** The first that is a usual choice, else the first. */
function preferred(releases: Release[], fromPrerelease = false): Release | undefined {
  const rows = releases.map((release) => ({ ...rowOf(release), release }));
  return (nearest(rows, fromPrerelease) ?? nearest(rows, true) ?? rows[0])?.release;
}

export function exactRelease({ ecosystem }: Package, releases: Release[], version: string): Release | undefined {
  return (
    releases.find((release) => release.version === version) ??
    releases.find((release) => ecosystem.compareVersions(release.version, version) === 0)
  );
}

/** Takes a version, a tag or a range. `releases` run from the earliest. */
export function findRelease(pkg: Package, releases: Release[], wanted: string, lowest = false): Release | undefined {
  const named = exactRelease(pkg, releases, wanted) ?? releases.find(({ tags }) => tags.includes(wanted));
  if (named) return named;
  if (wanted === 'latest') return preferred(releases.toReversed());
  const satisfying = releases.filter(({ version }) => pkg.registry.satisfies(version, wanted));
  return preferred(lowest ? satisfying : satisfying.toReversed());
}

/** Undefined before a first release. `version` need not be published. */
export function releaseBefore(pkg: Package, releases: Release[], version: string): Release | undefined {
  const earlier = releases.filter((release) => pkg.ecosystem.compareVersions(release.version, version) < 0);
  const alike = ofSameFlavour(earlier.reverse(), { version, flavour: pkg.registry.flavourOf?.(version) });
  return preferred(alike, pkg.ecosystem.isPrerelease(version));
}

export function noSuchVersion(releases: Release[], address: string): TareError {
  const latest = releases.slice(-NAMED_IN_A_REFUSAL).map(({ version }) => version);
  return new NotPublished(`no such version was found at ${address}; the highest are ${latest.join(', ')}`);
}
