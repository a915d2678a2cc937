import type { Archive, Entry } from '../core/archive/entry';
import type { InstallFile } from './install-terms';
import type { LockFormat } from './lock-format';
import type { Manifest, ManifestLine } from './manifest';
import type { Origin, RegistryManifest } from '../model/artifact';
import type { Registry } from './registry';
import type { SourceRules } from './source-rules';
import type { Versioning } from './versions';

/** An archive, seen as a package. */
export interface PackageLayout {
  /** Its name and version may be those of a package that is shaded into it, so the registry's come first. */
  mayBeAnothers?: true;
  name: string | null;
  version: string | null;
  /** Takes an entry's name in the archive to its path in the package: the ecosystem's root rule. */
  place(name: string): string;
  /** What to list instead, where the package's files lie in inner archives or need remarks of their own. */
  archive?: Archive;
}

/** What a project that installs such packages has among its files. None of this asks a registry. */
export interface ProjectFiles {
  /** Matches the usual names of its lockfiles. */
  lockfileName: RegExp;
  /** Tells a lockfile of another name by its path and its first few kilobytes. */
  looksLocked?(path: string, start: string): boolean;
  lockFormats(): Promise<LockFormat[]>;
  /** The other files that decide what is installed. */
  installFiles?(): Promise<InstallFile[]>;
  /** The part of a name that all major versions of a package share, where each has a name of its own. */
  stemOf?(name: string): string;
  /** For a name that goes on from an earlier one at another address: what the two have in common. Null for none. */
  lineageOf?(name: string, side: 'old' | 'new'): string | null;
  /** Whether a package is named like one platform's build of another. */
  isPlatformBuild?(name: string): boolean;
  /** The files that can name a registry. */
  configuration?: string[];
  /** The files by which its configuration tells where a project begins, and which client it uses. */
  landmarks?: string[];
  /** Matches the lockfiles that can change through another file. */
  withParts?: RegExp;
  /** Matches the lockfiles that serve a whole project, wherever they lie. Any other serves its own folder. */
  servesAll?: RegExp;
  /** For a file that serves all that lies in a folder, whatever else does: the start of those paths. */
  servesBelow?(path: string): string | undefined;
  /** A folder has one lockfile, so that of a new client is compared with that of the old. */
  hasOneLockfile?: true;
  /** A version is one file, so a second hash lets other bytes pass for it. */
  hasOneFileForVersion?: true;
  /** Its lockfile lists the workspace's own packages among the others. */
  locksOwnPackages?: true;
  /** Whether the project's own code cannot name the copy of a package that only other packages need. */
  hidesIndirect?(name: string, tablesLike: (paths: RegExp) => Record<string, unknown>[]): boolean;
  users?: {
    /** The files that can use a package: code, and the configuration that names plugins. */
    files: RegExp;
    /** Null where its name does not tell how it is used. */
    patternOf(name: string): RegExp | null;
    /** The part of a file in which a name is a use, where that is not all of it. */
    usingText?(path: string, text: string): string;
  };
}

/** Something that a registry says of a version, and its archive does not. */
export interface Disagreement extends ManifestLine {
  /** Equal in two versions that have the same one. */
  key: string;
  message: string;
}

/** All that Tare knows of one kind of package. Load anything heavy with `import()`, when it is first used. */
export interface Ecosystem extends Versioning {
  /** As in specs and reports: `npm`, `pypi`. */
  id: string;
  title: string;
  /** What a sentence calls one of its packages, where that says more than "a package". */
  noun?: string;
  /** Null when the archive is not a package of this kind. */
  recognise(archive: Archive): PackageLayout | null | Promise<PackageLayout | null>;
  /** An archive can pass for two kinds of package. One with such a name is offered to this ecosystem first. */
  archiveName?: RegExp;
  /** Matches the names of the files that state dependencies or scripts. */
  manifestName?: RegExp;
  /** Its packages are installed where only Node looks, and Node runs their install scripts. */
  isForNode?: true;
  /** Where a manifest states the oldest runtime or compiler that will do, and how to read the lowest version in that. */
  runtime?: {
    name: string;
    field: string;
    part?: string;
    lowest?(range: string): string | undefined;
    /** Where a project may state its own. The pattern's group is the range. */
    ofProject: { file: string; pattern: RegExp }[];
  };
  /** Absent where packages can only be dropped. */
  registry?(): Promise<Registry>;
  /** Reads a package's dependencies and what it runs by itself. It may throw for a manifest that is malformed. */
  manifest?(entries: Map<string, Entry>, origin?: Origin): Promise<Manifest>;
  /** Present where an installer may act on the registry's copy of a manifest. */
  disagreements?(entries: Map<string, Entry>, stated: RegistryManifest): Disagreement[];
  sourceRules?(): Promise<SourceRules>;
  project?: ProjectFiles;
}
