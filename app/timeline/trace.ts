// Finds the releases that brought a change, by halving the range.
import type { Artifact } from '../model/artifact';
import type { TracedRelease, Trace } from '../model/timeline';
import type { Presence } from './presence';
import type { ReleaseRange } from './range';

interface TraceOptions {
  /** Look at every release, to find a change that came, went and came again. */
  everyRelease: boolean;
  presenceIn(release: Artifact): Promise<Presence>;
  signal: AbortSignal;
}

const isAlike = (a: Presence, b: Presence) => a.every((part, at) => part === b[at]);

function effectOf(before: Presence, after: Presence): TracedRelease['effect'] {
  if (after.every(Boolean)) return before.includes(true) ? 'completes' : 'brings';
  return after.some((part, at) => part && !before[at]) ? 'brings-part' : 'takes-back';
}

/** A release is named only once the one before it has been seen to differ. Those in the cache are all looked at. */
export async function traceChange(
  range: ReleaseRange,
  { everyRelease, presenceIn, signal }: TraceOptions,
): Promise<Trace> {
  const { releases } = range.timeline;
  const versions = [range.sides.old.origin!.version, ...releases.map(({ version }) => version)];
  const whole = await presenceIn(range.sides.new);
  /** By place in `versions`. Null for a release that could not be read. */
  const seen = new Map<number, Presence | null>([
    [0, whole.map(() => false)],
    [releases.length, whole],
  ]);
  async function look(at: number): Promise<void> {
    const release = await range.fetch(versions[at]!).catch(() => null);
    seen.set(at, release && (await presenceIn(release).catch(() => null)));
    if (release) range.letGo(release);
    signal.throwIfAborted();
  }
  const differing = () => {
    const read = [...versions.keys()].filter((at) => seen.get(at));
    const gaps = read.slice(1).map((to, index) => ({ from: read[index]!, to }));
    return gaps.filter(({ from, to }) => !isAlike(seen.get(from)!, seen.get(to)!));
  };
  const unseenIn = ({ from, to }: { from: number; to: number }) =>
    [...versions.keys()].filter((at) => at > from && at < to && !seen.has(at));

  for (const at of versions.keys())
    if (!seen.has(at) && (everyRelease || range.isCached(versions[at]!))) await look(at);
  for (;;) {
    const open = differing()
      .map(unseenIn)
      .find(({ length }) => length > 0);
    if (!open) break;
    await look(open[open.length >> 1]!);
  }
  return {
    arrivals: differing().map(({ from, to }) => ({
      ...releases[to - 1]!,
      since: versions[from]!,
      effect: effectOf(seen.get(from)!, seen.get(to)!),
      unreadable: versions.slice(from + 1, to),
    })),
    unchecked: versions.length - seen.size,
    prereleasesLeftOut: range.timeline.prereleasesLeftOut,
  };
}
