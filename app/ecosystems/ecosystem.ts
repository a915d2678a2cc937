import type { Archive, Entry } from '../core/archive/entry';
import type { LockFormat } from './lock-format';
import type { Manifest } from './manifest';
import type { Origin } from '../model/artifact';
import type { Registry } from './registry';
import type { SourceRules } from './source-rules';

/** An archive, seen as a package. */
export interface PackageLayout {
  name: string | null;
  version: string | null;
  /** Takes an entry's name in the archive to its path in the package: the ecosystem's root rule. */
  place(name: string): string;
  /** What to list instead, where the package's files lie in inner archives or need remarks of their own. */
  archive?: Archive;
}

/** All that Tare knows of one kind of package. Load anything heavy with `import()`, when it is first used. */
export interface Ecosystem {
  /** As in specs and reports: `npm`, `pypi`. */
  id: string;
  title: string;
  /** Null when the archive is not a package of this kind. */
  recognise(archive: Archive): PackageLayout | null | Promise<PackageLayout | null>;
  /** Negative when `a` is the earlier version. Never throws: what cannot be parsed sorts first. */
  compareVersions(a: string, b: string): number;
  /** Absent where packages can only be dropped. */
  registry?(): Promise<Registry>;
  /** Reads a package's dependencies and what it runs by itself. It may throw for a manifest that is malformed. */
  manifest?(entries: Map<string, Entry>, origin?: Origin): Promise<Manifest>;
  sourceRules?(): Promise<SourceRules>;
  lockFormats?(): Promise<LockFormat[]>;
}
