// What Tare asks of a language's own checker: the errors that a project has with the new install and not with the old.
import type { ProjectFolder } from '../checks/impact/folder';
import type { Snapshot } from '../core/snapshot';
import type { Place } from '../model/insights';
import type { CheckerName, Effect, ProjectPlace } from '../model/project';
import type { Sides } from '../model/report';
import type { AskedMove } from './question';

/** One version of one package. An install gives the same object for it every time. */
export interface Package {
  name: string;
  version: string;
  /** Null where the lockfile does not tell. */
  direct: boolean | null;
}

/** The packages that a project would have on one side. Nothing is fetched until it is opened. */
export interface Install {
  /** All that are locked or installed. */
  packages: readonly Package[];
  /**
   * The copy that a package, or the member of the workspace in a folder, gets for a name. Where the install has none
   * and `range` is given, the highest version in that range is taken, and the result says so.
   */
  find(name: string, from: Package | string, range?: string): Promise<Package | null>;
  /** Whether the member in a folder, or one above it, is itself given a copy for a name. */
  gives(name: string, folder: string): boolean;
  /** Fetched, verified and patched. Null where that failed, which is recorded as a gap. It stays open for the run. */
  open(pkg: Package): Promise<Snapshot | null>;
}

/** One upgrade. A side is null for a package that is added or removed. */
export interface Move extends Sides<Package | null> {
  name: string;
}

export interface CheckerTask {
  project: ProjectFolder;
  /** The folder of the lockfile or manifest, from the project's: `.` or `backend`. */
  folder: string;
  /** Whether a file of the project gets its packages from this install. */
  serves(path: string): boolean;
  installs: Sides<Install>;
  moves: readonly Move[];
  /** An empty private folder, which is removed afterwards. */
  scratch: string;
  signal: AbortSignal;
}

/** An error, or a deprecated use, that only the new side has. */
export interface NewError extends ProjectPlace {
  effect: Extract<Effect, 'breaks' | 'may-break' | 'deprecated'>;
  /** The upgrade that causes it. Null where none could be blamed. */
  move: Move | null;
  /** As the checker names it: `TS2503`, `reportCallIssue`. */
  code: string;
  /** A name that the package declares, or else the package's own. It is never text of the project. */
  symbol: string;
  /** Tare's own sentence, without a full stop. It is equal for errors of one cause, and quotes nothing of the project. */
  cause: string;
  /** The checker's own words. They can quote the project, so they are never stored or exported. */
  message: string;
  /** Where the package that moves declares it. */
  declared: Sides<Omit<Place, 'side'> | null>;
  /** The text of that declaration, which is empty on a side that lacks it. */
  declaration?: Sides<string>;
}

/** Something that went unchecked. */
export interface Gap {
  /** A file of the project, or null. */
  path: string | null;
  reason: string;
  /** The upgrades that it leaves unchecked although the project imports them. Only these fail a gate. */
  moves: Move[];
}

export interface CheckerAnswer {
  errors: NewError[];
  /** For each upgrade, the project's files whose uses of it the checker can clear. Tare's own reading judges the rest. */
  covered: Map<Move, Set<string>>;
  gaps: Gap[];
  /** What the user should know, such as a limit of this checker. */
  notes: string[];
}

export interface Checker {
  name: CheckerName;
  ecosystem: string;
  /** The files of a project that it can check. It is not started for a project without one. */
  files: RegExp;
  /** Which of a release's files it needs, as `--file` names them, where that is not the one that Tare compares. */
  releaseFile?: string;
  /** A sentence in place of an answer says why it cannot be asked here, such as a missing tool. That fails nothing. */
  check(task: CheckerTask): Promise<CheckerAnswer | string>;
  /** The packages that go along with these moves, where no lockfile says what does. */
  companions?(moves: AskedMove[], install: Install, folder: string): Promise<AskedMove[]>;
}
