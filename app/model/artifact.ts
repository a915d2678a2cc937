/** What a registry says of a version, apart from its archive: the fields of npm's manifest, or the text of Maven's POM. */
export type RegistryManifest = Partial<
  Record<'name' | 'version' | 'scripts' | 'dependencies' | 'optionalDependencies' | 'bin' | 'gitHead' | 'pom', unknown>
>;

/** Where a published file came from. Null stands for what the registry does not say. */
export interface Origin {
  ecosystem: string;
  name: string;
  version: string;
  /** Its address, as `storedAddress` gives it. */
  registry: string;
  file: string;
  /** What tells the file from the others of its release, such as `py3-none-any.whl`. */
  variant: string | null;
  /** `algorithm:hex`: the strongest published hash, or else the SHA-256 of what arrived. */
  digest: string;
  /** False when no hash was published. A mismatch is refused, and so never gets this far. */
  verified: boolean;
  published: string | null;
  /** The reason, which may be empty; null unless it is yanked. */
  yanked: string | null;
  /** The message; null unless it is deprecated. */
  deprecated: string | null;
  publisher: string | null;
  /** Set where a workflow published it without a token: the service and the repository. */
  trustedPublisher?: string;
  /** Whether the registry lists an attestation. Tare does not check its signature. */
  provenance: boolean | null;
  manifest?: RegistryManifest;
  /** For sources: the lowest runtime on which the release's built file runs. */
  runtime?: string;
}

/** One side of a comparison, ready to be read. */
export interface Artifact {
  /** An archive or a folder on disk. */
  path: string;
  /** What the user calls it; errors begin with it. */
  label: string;
  /** Set when `path` is the cache's copy of a folder, or when there is no package on this side. */
  form?: 'packed-folder' | 'nothing';
  /** It holds a commit's files, which go by the label and not by the version in their manifest. */
  isCommit?: true;
  /** The SHA-256 of the file at `path`, when that is in the cache. */
  cached?: string;
  origin?: Origin;
  /** How many of the hashes that it was asked for by belong to no file that the registry lists for its version. */
  unlisted?: number;
  /** The platforms for which its release has a built file, or `any`. */
  platforms?: string[];
  /** Its release has only wheels, so there is no source archive to ask for. */
  isWheelsOnly?: true;
  /** Why this side may not be comparable with the other. */
  warning?: string;
}

/** What a first release is compared against. */
export const NOTHING: Artifact = { path: '', label: 'nothing', form: 'nothing' };
