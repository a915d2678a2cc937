import type { Offer } from '../../model/offers';
import type { Sides } from '../../model/report';
import type { Preview, QueueProject, QueueReading, Upgrade } from '../../model/upgrades';
import type { Request } from '../../model/releases';
import type { KeptSide } from './kept-sides';

/** The source of a package whose lockfile names no registry, or the public one. */
export const USUAL_REGISTRY = 'registry';

/** One side of an upgrade as every clone of the project sees it. It holds no credential. */
export interface Pin {
  version: string;
  /** `registry` for whichever is configured. */
  source: string;
  /** `algorithm:hex`, sorted: all that the lockfile allows, or without any, that of the file that was compared. */
  digests: string[];
}

/** An upgrade, with what it takes to fetch it and to open it again. The history stores these. */
export interface PlannedUpgrade {
  upgrade: Upgrade;
  /** Null where there is nothing to fetch. A null side is compared as nothing. */
  requests: Sides<Request | null> | null;
  /** The sides that a registry has, but that are not fetched, such as a removed one. Their advisories still count. */
  unfetched?: Sides<Request | null>;
  /** The files in the cache, once they are compared. */
  sides: Sides<KeptSide> | null;
  /** What a verdict is stored under: the contents that were compared, or until then the lockfiles' entries. */
  keys: Sides<string>;
  /** What the review file knows it by. A queue from before that file has none. */
  pins?: Sides<Pin | null>;
  /** A digest of the addresses that are asked for it. Two projects may get namesakes from different registries. */
  indexes?: string;
  /** For each file with a finding, by path, a digest of the code that the finding is about. */
  codeDigests?: Record<string, string>;
  /** A digest of all that its install hooks load, where that is more than their own files, and the files that it holds for. */
  loadedDigest?: { digest: string; paths: string[] };
  /** Applied to each side before it is compared. */
  patches?: Sides<{ path: string; text: string } | null>;
  /** The workspace's members that load a package of this name, and whether they take this step. */
  users?: { folder: string; as: string; takesStep: boolean }[];
  /** For a package that only others need: the names from one of the project's own dependencies to it. */
  chain?: string[];
  /** Its version is the same, and only development needed it before. */
  isPromoted?: true;
  /** The installer fetches each file that the new lockfile names, whatever the registry lists. */
  namesFiles?: true;
  preview?: Preview;
  /** For a version that is only available: how the project would take it. Such a row is never stored. */
  offer?: Offer;
  /** The addresses that it failed for, which only its lockfile or its project names. */
  unknownSources?: string[];
}

export interface QueuePlan extends QueueReading {
  rows: PlannedUpgrade[];
  project?: QueueProject | undefined;
}
