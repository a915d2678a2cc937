import type { Insights } from './insights';
import type { Counts, FilePair, SideSummary, Sides, Totals } from './report';

export interface ReportFile extends FilePair, Counts {
  oldSha256: string | null;
  newSha256: string | null;
}

export interface ReportSide extends SideSummary {
  /** Of the archive; null for a folder. */
  sha256: string | null;
}

/** The output of `tare diff --json`. Fields are only ever added. */
export interface Report extends Sides<ReportSide>, Insights {
  schema: 1;
  totals: Totals;
  files: ReportFile[];
}
