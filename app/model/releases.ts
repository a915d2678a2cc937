import type { Origin } from './artifact';
import type { Wanted } from './source';

/** A published hash, in lower-case hexadecimal. */
export interface Hash {
  algorithm: string;
  hex: string;
}

export interface ReleaseFile extends Pick<
  Origin,
  'variant' | 'yanked' | 'publisher' | 'trustedPublisher' | 'provenance'
> {
  /** The index's credentials go with its download, even to another origin. */
  sharesLogin?: true;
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
  /** By name, the versions of other packages that it can work beside. Only npm's listings tell. */
  peers?: Record<string, string> | undefined;
  /** The versions of the runtime that it can be installed on. Only a Python index tells. */
  runtimes?: string | undefined;
  /** The end of a version that names one of several builds of a release, such as `-jre`. */
  flavour?: string | undefined;
}

/** A row of a version picker. */
export interface VersionRow extends Pick<Release, 'version' | 'published' | 'prerelease' | 'tags' | 'flavour'> {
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

type Flavoured = Pick<VersionRow, 'version' | 'flavour'>;

const unflavoured = ({ version, flavour = '' }: Flavoured) => version.slice(0, version.length - flavour.length);

/** Leaves out the other builds of `from`, and of each release that also has a build of its kind. */
export function ofSameFlavour<Row extends Flavoured>(candidates: Row[], from: Flavoured): Row[] {
  const isAlike = (row: Row) => row.flavour === from.flavour;
  const covered = new Set([from, ...candidates.filter(isAlike)].map(unflavoured));
  return candidates.filter((row) => isAlike(row) || !covered.has(unflavoured(row)));
}

/** The release one step before or after `version`. `rows` run from the earliest. */
export function neighbour(rows: VersionRow[], version: string, step: -1 | 1): VersionRow | undefined {
  const at = rows.findIndex((row) => row.version === version);
  if (at < 0) return undefined;
  const beyond = step < 0 ? rows.slice(0, at).reverse() : rows.slice(at + 1);
  return nearest(ofSameFlavour(beyond, rows[at]!), rows[at]!.prerelease);
}

/** A published version to fetch. */
export interface Request extends Wanted {
  /** The file must have one of these, and among a release's files they choose. */
  hashes?: Hash[];
  sources?: NamedSources;
}

/** Stands for an ecosystem's public registry, or the user's mirror of it. */
export const DEFAULT_SOURCE = 'default';

/** What a lockfile and its project say of where a package comes from. No address here has a user or a password. */
export interface NamedSources {
  /** The index that the lockfile names for it, `DEFAULT_SOURCE`, or null where that is left to the configuration. */
  locked: string | null;
  /** Indexes that the lockfile adds for all of its packages. */
  extra?: string[];
  /** The lockfile's folder, whose configuration may name other indexes than the user's does. */
  folder?: string | undefined;
}

/** What a change of version announces, by its ecosystem's rule. */
export type Step = 'major' | 'minor' | 'patch' | 'minor-before-1' | 'prerelease';

export const promisesNoBreak = (step: Step | null) => step === 'minor' || step === 'patch';
