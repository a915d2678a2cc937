import type { Sides } from '../model/report';
import type { Upgrade } from '../model/upgrades';
import type { Request } from '../model/releases';
import type { KeptSide } from './kept-sides';

/** An upgrade, with what it takes to fetch it and to open it again. The history stores these. */
export interface PlannedUpgrade {
  upgrade: Upgrade;
  /** Null where there is nothing to fetch. A null side is compared as nothing. */
  requests: Sides<Request | null> | null;
  /** The files in the cache, once they are compared. */
  sides: Sides<KeptSide> | null;
  /** What a verdict is stored under: the contents that were compared, or until then the lockfiles' entries. */
  keys: Sides<string>;
  /** The addresses that it failed for, which only its lockfile or its project names. */
  unknownSources?: string[];
}

export interface QueuePlan {
  rows: PlannedUpgrade[];
  /** One for each of a project's lockfiles that could not be read, and for each thing that a lockfile leaves untold. */
  problems: string[];
}
