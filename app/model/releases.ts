import type { Origin } from './artifact';
import type { Wanted } from './source';

/** A published hash, in lower-case hexadecimal. */
export interface Hash {
  algorithm: string;
  hex: string;
}

export interface ReleaseFile extends Pick<Origin, 'variant' | 'yanked' | 'publisher' | 'provenance'> {
  name: string;
  /** It may be signed, so it is neither stored nor shown: it is empty in what comes from the cache. */
  url: string;
  hashes: Hash[];
  size: number | null;
}

export interface Release extends Pick<Origin, 'version' | 'published' | 'deprecated' | 'manifest'> {
  prerelease: boolean;
  /** Such as npm's `latest` and `next`. */
  tags: string[];
  files: ReleaseFile[];
}

/** A row of a version picker. */
export interface VersionRow extends Pick<Release, 'version' | 'published' | 'prerelease' | 'tags'> {
  yanked: boolean;
  deprecated: boolean;
  cached: boolean;
}

export interface Versions {
  /** From the earliest to the latest. */
  rows: VersionRow[];
  /** Why only the cached versions are listed; null when the registry answered. */
  offline: string | null;
}

type Standing = Pick<VersionRow, 'prerelease' | 'yanked'>;

/** The nearest of `candidates` that a user would have had: not yanked, and a prerelease only beside another. */
export function nearest<Row extends Standing>(candidates: Row[], fromPrerelease: boolean): Row | undefined {
  return candidates.find((row) => !row.yanked && (fromPrerelease || !row.prerelease));
}

/** The release one step before or after `version`. `rows` run from the earliest. */
export function neighbour(rows: VersionRow[], version: string, step: -1 | 1): VersionRow | undefined {
  const at = rows.findIndex((row) => row.version === version);
  if (at < 0) return undefined;
  return nearest(step < 0 ? rows.slice(0, at).reverse() : rows.slice(at + 1), rows[at]!.prerelease);
}

/** A published version to fetch. */
export interface Request extends Wanted {
  /** The file must have one of these, and among a release's files they choose. */
  hashes?: Hash[];
}
