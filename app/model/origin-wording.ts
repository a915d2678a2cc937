import type { Origin } from './artifact';
import type { Side, SideSummary, Sides } from './report';
import { titleParts } from './wording';

/** `7.18.0 · py3-none-any.whl` */
export function versionLabel({ version, variant }: Pick<Origin, 'version' | 'variant'>): string {
  return variant === null ? version : `${version} · ${variant}`;
}

export function verification({ verified }: Pick<Origin, 'verified'>): string {
  return verified ? 'verified against the published hash' : 'not verified: the registry publishes no hash';
}

/** That a version was yanked or deprecated, and why. */
export function withdrawals({ yanked, deprecated }: Pick<Origin, 'yanked' | 'deprecated'>): string[] {
  return Object.entries({ yanked, deprecated }).flatMap(([state, reason]) =>
    reason === null ? [] : [`This version is ${state}${reason ? `: ${reason}` : '.'}`],
  );
}

export function originNotes(origin: Origin): string[] {
  return [`${origin.file} from ${origin.registry}, ${origin.digest}, ${verification(origin)}.`, ...withdrawals(origin)];
}

/** As `titleParts`, with the file of each published side, and one name for a first release. */
export function sideLabels(sides: Sides<SideSummary>): ReturnType<typeof titleParts> {
  const named = (side: SideSummary, other: SideSummary) => {
    if (side.origin) return { ...side, name: side.origin.name, version: versionLabel(side.origin) };
    return side.entries === 0 ? { ...side, name: other.origin?.name ?? other.name } : side;
  };
  const [before, after] = [named(sides.old, sides.new), named(sides.new, sides.old)];
  const parts = titleParts({ old: before, new: after });
  // Beside a published version, a build of the same version would look the same.
  const isLocal = (side: Side, other: Side) => !sides[side].origin && sides[side].version && sides[other].origin;
  const part = (side: Side, other: Side) => (isLocal(side, other) ? `${parts[side]} · local` : parts[side]);
  return { name: parts.name, old: part('old', 'new'), new: part('new', 'old') };
}
