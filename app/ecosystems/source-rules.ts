import type { Entry } from '../archive/entry';
import type { Origin } from '../model/artifact';
import type { SourceClaims } from '../model/repository';
import { listedFew } from '../model/wording';

export interface Shipped {
  entries: Map<string, Entry>;
  name: string | null;
  version: string | null;
  origin: Origin | undefined;
}

/** What a packing tool had before it. */
export interface Packing extends Shipped {
  commit: string;
  /** The text of the file's own counterpart in the repository; empty if it has none. */
  counterpart: string;
  /** The texts of the manifests in the package's folder and above it, the nearest first. */
  manifests: string[];
}

/** A file that the packing tool writes is no difference, unless it has a `fault`. */
export type PackedFile = { checked: string | null } | { fault: string };

/** How one kind of package is made from its repository. */
export interface SourceRules {
  claims(shipped: Shipped): Partial<SourceClaims>;
  /** Matches the paths of manifests in a repository. */
  manifestPaths: RegExp;
  /** Whether a manifest there is that of the named package. It may throw for one that is malformed. */
  declares(text: string, name: string): boolean;
  /** True where the files lie in a folder such as `src/` in the repository, but at the top of the package. */
  isRearranged?(shipped: Shipped): boolean;
  /** Where a file lies in the package's folder, if the tool moves or renames it. */
  sourcePathOf?(path: string): string | undefined;
  /** Null for a file that the tool does not write. It may throw for one that is malformed. */
  checkPacked?(entry: Entry, packing: Packing): PackedFile | null;
}

export const UNCHECKED: PackedFile = { checked: null };

/** `strangers` are what a packed file says, but the repository does not. */
export function packedUnless(strangers: string[], checked: string): PackedFile {
  return strangers.length > 0 ? { fault: `The repository does not account for ${listedFew(strangers)}.` } : { checked };
}

/** For manifests that are programs, which Tare does not run: the claims that stand nowhere in their text. */
export function unnamedIn(manifests: string[], claims: string[]): string[] {
  const wordsOf = (text: string) =>
    text
      .toLowerCase()
      .replace(/[-_.]+/g, '-')
      .match(/[a-z\d-]+/g) ?? [];
  const known = new Set(manifests.flatMap(wordsOf));
  return [...new Set(claims)].filter((claim) => !wordsOf(claim).every((word) => known.has(word)));
}
