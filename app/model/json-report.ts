import type { OutsideNotes } from './release-notes';
import type { Wrapped } from './wrapped';
import type { Advisory } from './advisories';
import type { Check } from './checks';
import type { FoldLines, FoldTotals } from './folds';
import type { Insights } from './insights';
import type { ProjectImpact, Reach, ReachRoute } from './project';
import type { Counts, FilePair, SideSummary, Sides, Totals } from './report';
import type { SourceCheck, SourceOfComparison } from './repository';
import type { Role, RoleLines, SymbolChange } from './roles';

/** Lines count from 1, and both ends are included. */
export type LineRange = [first: number, last: number];

export interface ReportFile extends FilePair, Counts {
  oldSha256: string | null;
  newSha256: string | null;
  /** The changed lines that are in no fold. */
  toRead: Sides<LineRange[]>;
  /** Those of them that were removed in one place and added in another. */
  moved: Sides<LineRange[]>;
  folded: FoldLines;
  /** The first among those of its lines to read. */
  role: Role;
  roleReason: string;
  /** How many of its lines to read have each role. */
  roles: RoleLines;
  /** Those of `toRead` that run or are vendored. */
  runs: Sides<LineRange[]>;
  symbols: ReportSymbol[];
  /** With a project: those of `runs` that it can reach. */
  reached?: Sides<LineRange[]>;
}

export type ReportSymbol = Pick<SymbolChange, 'name' | 'kind' | 'change' | 'otherFile'> & Sides<LineRange | null>;

/** Where an edit is made. A side without lines is null. */
export interface ReportEdit extends Sides<LineRange | null> {
  path: string;
}

export interface ReportRepeat {
  rule: Sides<string>;
  sources: string[];
  /** It is to read, and is listed even when path filters leave its file out. */
  example: ReportEdit;
  members: ReportEdit[];
  odd: ReportEdit[];
}

export interface ReportSide extends SideSummary {
  /** Of the archive; null for a folder. */
  sha256: string | null;
}

export interface ReportProject extends Omit<ProjectImpact, 'reach'> {
  reach: (Omit<Reach, 'files'> & { routes: ReachRoute[] }) | null;
}

/** What a comparison, a row of a queue and a step of a timeline all have. */
export interface Figures {
  totals: Totals & Omit<FoldTotals, 'folds'> & { roles: RoleLines };
  checks: Check[];
}

/** The output of `tare diff --json`. Fields are only ever added. */
export interface Report extends Sides<ReportSide>, Insights, Figures {
  schema: 1;
  files: ReportFile[];
  folds: FoldTotals['folds'];
  repeats: ReportRepeat[];
  /** The sentences with which the Overview begins. */
  summary: string[];
  project: ReportProject | null;
  /** Null unless they were looked up. */
  advisories: Advisory[] | null;
  /** Where `releaseNotes` is null: where they may be, and what could not be read. */
  noReleaseNotes: Omit<OutsideNotes, 'releaseNotes'> | null;
  /** The packages whose exact pins move. Null unless both sides are published. */
  wrapped: Wrapped[] | null;
  /** With a repository. */
  source?: (SourceCheck & Pick<SourceOfComparison, 'uncommitted'>) | undefined;
}
