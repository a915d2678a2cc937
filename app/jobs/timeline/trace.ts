// Finds the releases that brought a change, by halving the range.
import type { Artifact } from '../../model/artifact';
import type { Place } from '../../model/insights';
import { type Trace, type TracedRelease, type TimelineRelease, filesOf } from '../../model/timeline';
import type { Presence } from './presence';
import type { ReleaseRange } from './range';

interface TraceOptions {
  /** Look at every release, to find a change that came, went and came again. */
  everyRelease: boolean;
  presenceIn(release: Artifact): Promise<Presence>;
  signal: AbortSignal;
}

interface Seen {
  release: Artifact;
  presence: Presence;
}

const isAlike = (a: Presence, b: Presence) => a.every(({ isPresent }, at) => isPresent === b[at]!.isPresent);

function effectOf(before: Presence, after: Presence): TracedRelease['effect'] {
  if (after.every(({ isPresent }) => isPresent))
    return before.some(({ isPresent }) => isPresent) ? 'completes' : 'brings';
  return after.some(({ isPresent }, at) => isPresent && !before[at]!.isPresent) ? 'brings-part' : 'takes-back';
}

/** The first line of the change that a step adds, or else the first that it removes. */
function placeOf(before: Presence, after: Presence): Place | null {
  const differs = (at: number) => before[at]!.isPresent !== after[at]!.isPresent;
  const [removed, added] = [before, after].map((parts) => parts.find(({ spot }, at) => spot && differs(at))?.spot);
  return added ? { side: 'new', ...added } : removed ? { side: 'old', ...removed } : null;
}

/** Each run of backports, and the release of the main line that it follows. */
function branchesOf(start: string, releases: TimelineRelease[]): { base: string; backports: TimelineRelease[] }[] {
  const branches = [{ base: start, backports: [] as TimelineRelease[] }];
  for (const release of releases) {
    if (release.backport) branches.at(-1)!.backports.push(release);
    else branches.push({ base: release.version, backports: [] });
  }
  return branches.filter(({ backports }) => backports.length > 0);
}

/** A release is named only once the one before it has been seen to differ. Those in the cache are all looked at. */
export async function traceChange(
  range: ReleaseRange,
  { everyRelease, presenceIn, signal }: TraceOptions,
): Promise<Trace> {
  const { sides, timeline } = range;
  const start = sides.old.origin!.version;
  const [first, whole] = [await presenceIn(sides.old), await presenceIn(sides.new)];
  /** By version. Null for a release that could not be read. */
  const seen = new Map<string, Seen | null>([
    [start, { release: sides.old, presence: first.map((part) => ({ ...part, isPresent: false })) }],
    [sides.new.origin!.version, { release: sides.new, presence: whole }],
  ]);

  async function look(version: string): Promise<void> {
    if (seen.has(version)) return;
    const release = await range.fetch(version).catch(() => null);
    const presence = release && (await presenceIn(release).catch(() => null));
    seen.set(version, presence && { release, presence });
    if (release) range.letGo(release);
    signal.throwIfAborted();
  }

  /** `releases` follow `base`, each made from the one before it. */
  async function arrivalsIn(base: string, releases: TimelineRelease[]): Promise<TracedRelease[]> {
    const versions = [base, ...releases.map(({ version }) => version)];
    const differing = () => {
      const read = versions.flatMap((version, at) => (seen.get(version) ? { at, ...seen.get(version)! } : []));
      const gaps = read.slice(1).map((to, index) => ({ from: read[index]!, to }));
      return gaps.filter(({ from, to }) => !isAlike(from.presence, to.presence));
    };
    for (const [at, version] of versions.entries())
      if (everyRelease || at === 0 || at === releases.length || range.isCached(version)) await look(version);
    for (;;) {
      const open = differing()
        .map(({ from, to }) => versions.slice(from.at, to.at).filter((version) => !seen.has(version)))
        .find(({ length }) => length > 0);
      if (!open) break;
      await look(open[open.length >> 1]!);
    }
    return differing().map(({ from, to }) => ({
      ...releases[to.at - 1]!,
      since: versions[from.at]!,
      files: filesOf({ old: from.release, new: to.release }),
      effect: effectOf(from.presence, to.presence),
      place: placeOf(from.presence, to.presence),
      unreadable: versions.slice(from.at + 1, to.at),
    }));
  }

  const arrivals = await arrivalsIn(
    start,
    timeline.releases.filter(({ backport }) => !backport),
  );
  const backports: TracedRelease[] = [];
  for (const branch of branchesOf(start, timeline.releases))
    backports.push(...(await arrivalsIn(branch.base, branch.backports)));
  return {
    arrivals,
    backports,
    unchecked: timeline.releases.length + 1 - seen.size,
    prereleasesLeftOut: timeline.prereleasesLeftOut,
  };
}
