import type { Progress } from './progress';
import type { Counts, Degraded, FilePair, SideSummary, Sides, Totals } from './report';

/** A file in the tree. Changed files are numbered from 0 in the order of their paths, and unchanged ones after them. */
export interface FileRow extends FilePair {
  id: number;
  /** The outermost folder around it that the other side lacks, with its slash. */
  loneFolder?: string;
}

/** What the page hears of a comparison, in this order. `failed` may come at any point. */
export type ComparisonEvent =
  | { type: 'progress'; progress: Progress }
  /** The cache stands in for a registry that is out of reach. */
  | { type: 'offline'; reason: string }
  | { type: 'sides'; sides: Sides<SideSummary>; swapped: boolean }
  | { type: 'files'; files: FileRow[]; total: number }
  | { type: 'counts'; counts: Counts[] }
  | { type: 'compared'; totals: Totals; unchanged: number; degraded: Degraded[] }
  | { type: 'failed'; message: string };
