import type { Term } from './install-terms';
import { TareError } from '../model/errors';
import { shortened } from '../model/shortened';
import type { Hash } from '../model/releases';

/** Where a locked package comes from. Only one from a registry is fetched and compared. */
export type LockedSource =
  /** `url` is the index or the file that the lockfile names, `DEFAULT_SOURCE`, or null where it names none. */
  | {
      kind: 'registry';
      url: string | null;
      /** Set where the address is that of another package's file, or another version's. */
      actual?: { name: string; version: string };
    }
  | { kind: 'git' | 'url' | 'path' | 'workspace'; url: string }
  /** Inside another package, whose comparison shows it. */
  | { kind: 'bundled'; url: null }
  /** A requirement that allows several versions. */
  | { kind: 'unpinned'; url: null };

export interface LockedHash extends Hash {
  /** The platform whose file it belongs to, where the lockfile tells. */
  platform?: string;
}

/** One version of one package in a lockfile. */
export interface Locked {
  ecosystem: string;
  /** As the registry knows it: never an alias. */
  name: string;
  version: string;
  /** Null where the lockfile does not tell. */
  direct: boolean | null;
  /** True if only development needs it. Null where the lockfile does not tell. */
  dev: boolean | null;
  /** The direct dependencies that bring it, itself among them if it is one. Null where the lockfile does not tell. */
  via: string[] | null;
  /** The file must match one of these. `yarn-berry` is a hash of Yarn's own zip, which only tells a change. */
  hashes: LockedHash[];
  source: LockedSource;
  /** The patch that the tool applies to it, by its path from the lockfile's folder. */
  patch?: { path: string; text: string } | undefined;
  /** The platforms whose files are locked, where a version has one for each. */
  platforms?: string[] | undefined;
}

/** The name by which a package or a member of the workspace loads a node of the graph. */
export interface LockLink {
  as: string;
  node: string;
}

/** What a format says of a package. The ecosystem is the format's own. */
export interface LockEntry extends Omit<Locked, 'ecosystem' | 'dev' | 'via'> {
  /** Its place in the graph. */
  node?: string;
  /** The lockfile's own mark, where it has one. */
  dev?: boolean | undefined;
  /** All else that its entry says, but for what is known to be harmless. */
  terms?: Term[];
  links?: LockLink[];
  /** By name, the versions of other packages that it can work beside. */
  peers?: unknown;
}

/** A dependency that the project itself asks for. */
export interface LockRoot {
  name: string;
  node: string;
  dev: boolean | null;
}

/** What needs what. A format names the nodes as it likes, and a node need not be a package. */
export interface LockGraph {
  roots: LockRoot[];
  needs: Map<string, string[]>;
}

/** An address that the file gives its installer, apart from any package. */
export interface LockedIndex {
  /** As written, so it may hold credentials and `${VARIABLES}`. */
  url: string;
  /** `extra` is asked for every package, `named` for those that name it, and `links` is a page or folder of files. */
  role: 'extra' | 'named' | 'links';
}

export interface LockContents {
  entries: LockEntry[];
  graph?: LockGraph | undefined;
  indexes?: LockedIndex[];
  /** All else that the file says, but for what is known to be harmless. */
  terms?: Term[];
  /** What each member of the workspace loads, by its folder. */
  members?: Map<string, LockLink[]>;
  /** Tells the versions of a format whose terms cannot be compared with each other. */
  dialect?: string;
  /** The installer fetches each file from the address beside its hash, without asking the index. */
  namesFiles?: true;
  /** What the file leaves untold. Each follows the file's name and a colon. */
  gaps?: string[];
}

/** Reads a file that belongs with the lockfile, such as go.sum or package.json. Null if there is none. */
export type ReadCompanion = (name: string) => string | null;

/** A text, with its line ends made line feeds, and what it parses to. Each parse happens once, and is undefined if it fails. */
export interface LockText {
  text: string;
  json(): Record<string, unknown> | undefined;
  toml(): Record<string, unknown> | undefined;
  /** The names of the files in a folder beside it. */
  filesIn(folder: string): string[];
  companion: ReadCompanion;
  /** The names of the folders in one, by its path from the lockfile's. */
  subfolders(folder: string): string[];
}

export interface LockFormat {
  /** The usual file name, which also names the format to the user. */
  fileName: string;
  ecosystem: string;
  /** Almost any text passes for it, so every other format is asked first. */
  asksLast?: true;
  /** Judged by the content alone. */
  recognise(lock: LockText): boolean;
  /** Throws for what it cannot read. Nothing is skipped in silence. */
  read(lock: LockText): LockContents;
}

export const FROM_REGISTRY: LockedSource = { kind: 'registry', url: null };

export function unknownEntry(name: string): TareError {
  return new TareError(`Tare does not understand its entry for ${shortened(name.replace(/(?<=:\/\/).*/s, '…'))}`);
}
