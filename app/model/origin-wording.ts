import type { Origin } from './artifact';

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
