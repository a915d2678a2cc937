/** A place that lists packages. */
export interface Index {
  /** As configured, so it may hold credentials. Show or store it only through `shownAddress` or `storedAddress`. */
  url: string;
  /** Where the address comes from, such as a file's path or a variable's name. */
  reason: string;
  /** Which names it serves, when not all. */
  only?: string;
  /** The ecosystem's default registry, which must not learn of private names. */
  isPublic: boolean;
  /** Any failure leads on to the next index, as after a `|` in GOPROXY. */
  forgiving?: boolean;
  /** It may answer 403 for a name that it lacks, as an index in a storage bucket does. */
  mayForbidMissing?: boolean;
  /** The address that lockfiles know it by, if it is a mirror. */
  mirrors?: string;
  /** A header's value that the configuration gives to this index itself, not to its host. */
  authorization?: string | undefined;
  /** False for a kind of version that it does not hold. Null stands for any release. */
  serves?(version: string | null): boolean;
}

export interface Credentials {
  authorization?: string | undefined;
  headers?: Record<string, string>;
  cert?: string | undefined;
  key?: string | undefined;
}

/** How the user's own tools reach their registries. */
export interface Setup {
  /** To ask in this order. Only "not found" leads on to the next. */
  indexes: Index[];
  /** Configured too, but asked only for a package whose lockfile names them. */
  others?: Index[];
  /** True for an address that the configuration knows by its credentials alone. */
  knows?(url: URL): boolean;
  /** Asked for each request and each redirect. Credentials in an index's address are applied without it. */
  credentialsFor(url: URL): Credentials;
  /** Where to put credentials, as the end of a sentence. */
  credentialsHint: string;
  proxy?: string | undefined;
  /** For https addresses, in place of `proxy`. */
  httpsProxy?: string | undefined;
  noProxy?: string | undefined;
  /** Certificates to trust, besides the usual ones. */
  ca?: string[] | undefined;
  trustsBlindly?(url: URL): boolean;
  /** How long a connection may be silent. */
  timeoutMs?: number | undefined;
}
