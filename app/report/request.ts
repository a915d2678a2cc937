import type { Pair } from '../diff/pair';
import type { Comparison } from '../engine/comparison';
import type { ProjectImpact } from '../model/project';
import type { SourceOfComparison } from '../model/repository';
import type { Review } from '../model/review';

export interface ReportRequest {
  comparison: Comparison;
  /** The files that passed the path filters. */
  pairs: Pair[];
  binary: boolean;
  project?: ProjectImpact | null;
  source?: SourceOfComparison;
  /** The user's notes and verdict, in an export from the window. */
  review?: Review;
}
