// What a job asks of the checkers. It is plain data, since they run on a thread of their own.
import type { Snapshot } from '../core/snapshot';
import type { LockfileCopy } from '../installs/lockfile-pair';
import type { Request } from '../model/releases';
import type { Sides } from '../model/report';

/** One side of an upgrade. Without `from`, it is the copy that the lockfile of that side holds. */
export interface AskedSide {
  name: string;
  version: string;
  /** It takes the place of whichever copy the project has. */
  from?: Request | Snapshot | undefined;
}

export interface AskedMove extends Sides<AskedSide | null> {
  id: number;
  ecosystem: string;
  direct: boolean | null;
  /** The lockfiles or manifests that have it, from the project's folder. Null for any. */
  lockfiles: string[] | null;
}

export interface Question {
  folder: string;
  /** Where the two installs come from. With null, both are the project as it is, but for the moves. */
  locks: { commit: string } | { files: Sides<LockfileCopy> } | null;
  moves: AskedMove[];
  offline: boolean;
  /** As in `Consent`. */
  allowed: string[];
  trustsOld: boolean;
}
