import type { Release } from '../model/releases';
import type { Http } from '../platform/network/http';
import type { Index, Setup } from '../platform/network/setup';

export interface Surroundings {
  env: NodeJS.ProcessEnv;
  cwd: string;
  /** The index chosen in Settings. */
  override: Index | null;
}

/** How to choose among the several files of a release. */
export interface Variants {
  /** The variant of a local file or folder, from its name. */
  ofLocal(fileName: string): string;
  /** Lower for the one that most users get. */
  rank(variant: string): number;
  /** 0 for two of a kind, and more the less alike they are. */
  distance(a: string, b: string): number;
  /** A word that the user may choose it by. */
  kind(variant: string): string;
  /** For sources that do not say which runtime they need: the kind of file that does. */
  builtAs?(variant: string): string | undefined;
  /** The platforms that it is built for: `any` for all, and none for a source archive. */
  platforms?(variant: string): string[];
}

/** All that Tare knows of one ecosystem's registries. It is loaded to read any spec, so keep its own imports light. */
export interface Registry {
  /** Before the colon of a spec. */
  prefix: string;
  /** A bare name is sought here only if npm and PyPI lack it: nearly every short name is taken in every registry. */
  asksLast?: true;
  /** Matches the start of a pasted command that installs a package. */
  installCommand?: RegExp;
  purlType: string;
  /** Joins a package URL's namespace to its name. */
  namespaceSeparator: string;
  /** Splits a pasted requirement in this ecosystem's own notation, where that tells the ecosystem. */
  readRequirement?(text: string): { name: string; version: string } | null;
  /** Reads the address of a package's page, where the package URL library cannot. */
  readPage?(url: URL): { name: string; version: string | null } | null;
  /** Whether a lockfile means the public registry by this address. */
  isPublic(url: URL): Promise<boolean>;
  /** Lockfiles name a file's address, not the index's, so any index of that origin may be meant. */
  locksFileAddresses?: true;
  /** See `Release.flavour`. */
  flavourOf?(version: string): string | undefined;
  /** A build in progress. An index that has only these does not hide the releases of the next. */
  isSnapshot?(version: string): boolean;
  /** The one spelling of a name; null for what cannot be a name here. */
  normalise(name: string): string | null;
  /** False for a range that cannot be read. */
  satisfies(version: string, range: string): boolean;
  /** The part of a name that `setUp` depends on, where that is not all of it. */
  routedBy?(name: string): string;
  /** For one name; or with null, every index that some name could use. */
  setUp(name: string | null, surroundings: Surroundings): Promise<Setup>;
  /** In any order. `address` has no credentials, and ends with a slash. */
  list(name: string, address: string, http: Http): Promise<Release[]>;
  /** One version in full, where the list leaves out versions or facts. Undefined if there is no such version. */
  release?(name: string, address: string, version: string, http: Http): Promise<Release | undefined>;
  /** The ecosystem's own hash algorithms, by name: from a file's path to hexadecimal. */
  hashers?: Record<string, (path: string) => Promise<string>>;
  variants?: Variants;
}
