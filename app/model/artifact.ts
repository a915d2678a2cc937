/** One side of a comparison, ready to be read. */
export interface Artifact {
  /** An archive or a folder on disk. */
  path: string;
  /** What the user calls it; errors begin with it. */
  label: string;
}
