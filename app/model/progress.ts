/** How far one step of a comparison has come. */
export interface Progress {
  /** Steps that run at once have different labels. */
  label: string;
  unit: 'bytes' | 'files';
  done: number;
  /** Null when it is not known. */
  total: number | null;
}

export type OnProgress = (progress: Progress) => void;
