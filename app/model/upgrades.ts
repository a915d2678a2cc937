import type { Advisory } from './advisories';
import type { Check } from './checks';
import type { FoldTotals } from './folds';
import { type Finding, LEVELS } from './insights';
import type { Offer } from './offers';
import { type ProjectImpact, brokenUses } from './project';
import type { Degraded, Sides, Totals } from './report';
import type { ReleaseNotes } from './release-notes';
import type { Step } from './releases';
import type { Note, Review, Verdict } from './review';
import { type NewlyLoaded, type RoleLines, runningLines } from './roles';
import type { SmallDiff } from './small-diff';
import type { Source } from './source';
import { shortened } from './shortened';
import { formatCount, plural } from './wording';

/** What the project's review file says of an upgrade. */
export interface TeamReview extends Verdict {
  /** Several, joined by commas, where approvals form a chain. */
  reviewer: string;
  /** In ISO 8601. */
  date: string;
  lines: Note[];
  /** The versions between the old and the new one that a chain of approvals passes. */
  through: string[];
  /** Whether the branch itself adds it to the file. Null where there is no base to tell by. */
  addedByBranch: boolean | null;
  /** The rejections that an approval took the place of. */
  overruled: SignedNote[];
}

export type SignedNote = Pick<TeamReview, 'reviewer' | 'date' | 'note'>;

/** One person's verdict on a row, or a chain of approvals. */
export interface RowReview extends TeamReview {
  isOwn: boolean;
}

/** The user's verdict on other files of the same two versions. It does not decide the row. */
export interface OtherFilesVerdict extends Verdict {
  at: string;
  /** Null where the history no longer names them. */
  files: string[] | null;
}

export interface QueueFinding extends Finding {
  /** An approval in the review file names it, and its code is still the same. */
  accepted?: true;
  /** What changed in the project's files, with secrets and addresses masked. */
  diff?: SmallDiff;
}

/** One row of `tare upgrades --json`. The sides are versions, and null where the package is missing. Fields are only ever added. */
export interface Upgrade extends Sides<string | null> {
  ecosystem: string;
  name: string;
  /** `changed` is any other hash, source or range. */
  change: 'upgraded' | 'downgraded' | 'added' | 'removed' | 'changed';
  /** What the two versions' numbers announce, if anything. */
  step: Step | null;
  /** For an added copy: the locked version that it was compared with. */
  comparedWith: string | null;
  /** For one platform's build: the package that brings it. */
  family: string | null;
  /** Null where the lockfile does not tell. */
  direct: boolean | null;
  /** The name of the new lockfile, or its path in a project. */
  lockfile: string;
  /** Null unless it was compared. A queue that was stored without roles has none. */
  totals: (Totals & Omit<FoldTotals, 'folds'> & { roles?: RoleLines }) | null;
  findings: QueueFinding[];
  /** How many changes of its API are certain to break a caller. */
  breaking: number;
  newlyLoaded: NewlyLoaded[];
  /** Null unless they were looked up. They are never stored. */
  advisories: Advisory[] | null;
  /** Whether the side was fetched and matched a hash in its lockfile. */
  verified: Sides<boolean>;
  notes: string[];
  degraded: Degraded[];
  /** Empty until it is compared, and in a queue that an earlier release stored. */
  checks: Check[];
  /** Why there is nothing to compare. This is no failure. */
  notCompared: string | null;
  error: string | null;
  /** True if only development needs it. Null where the lockfile does not tell. */
  dev: boolean | null;
  /** The direct dependencies that bring it, itself among them if it is one. Null where the lockfile does not tell. */
  via: string[] | null;
  /** Every lockfile that holds this upgrade. */
  lockfiles: string[];
  /** When the new version came out, in ISO 8601. Null where the registry does not say. */
  published: string | null;
  review: TeamReview | null;
  /** The review file asks for no approval of it, since it is for development. */
  exempt: boolean;
  /** Its uses in the project, without reach or changed code. Null where none were looked for. It is never stored. */
  project: ProjectImpact | null;
}

/** What a comparison's Overview opens with. */
export interface Preview {
  sentences: string[];
  releaseNotes: ReleaseNotes | null;
  /** All of its running lines, where they are few. */
  diffs?: (SmallDiff & { path: string })[] | undefined;
}

/** An upgrade as the window has it. */
export interface QueueRow extends Upgrade {
  id: number;
  /** The origins that it waits for the user's consent to ask. Only its lockfile or its project names them. */
  unknownSources?: string[];
  /** The user's own, on this computer. */
  verdict: Review['verdict'];
  /** A reason that was typed in its comparison, for the next verdict. */
  draft: string | null;
  otherFiles: OtherFilesVerdict | null;
  /** All that the review file says of it, with what decides it first. */
  reviews: RowReview[];
  preview: Preview | null;
  /** For a version that is only available. */
  offer?: Offer | undefined;
  /** The two files of such a row, once they are compared. The history does not hold it. */
  sources?: Sides<Source> | undefined;
}

/** What a queue compares. */
export interface QueueTitle extends Sides<string> {
  /** The project's folder; null for two lockfiles. */
  name: string | null;
}

/** A git project, and the commit that its working tree was compared with. */
export interface QueueProject {
  folder: string;
  ref: string;
  /** The merge base of `ref` and `HEAD`. */
  commit: string;
  /** The full name of the branch that was checked out, or else the commit. A queue of an earlier release has none. */
  checkout?: string;
  /** Changes whenever the rows would. */
  state: string;
}

/** Which lockfiles a queue comes from. */
export interface QueueReading {
  /** Those that were read. Null for a queue from before Tare kept them. */
  lockfiles: string[] | null;
  /** Why each of the others could not be. */
  unread: string[];
  /** What they leave untold. */
  problems: string[];
}

/** The ecosystem of a row that is about a submodule, or about a lockfile that Tare does not read. */
export const NO_ECOSYSTEM = 'project';

/** It is about a file of the project, and no package. */
export const isOfFile = ({ name, lockfile, new: version }: Upgrade) => name === lockfile && version === '';

export const REVIEW_FILE = 'tare-reviews.toml';

/** `main` for `refs/heads/main` */
export const branchLabel = (ref: string) => ref.replace(/^refs\/\w+\//, '');

export const isMainBranch = (ref: string) => /^refs\/(?:heads|remotes\/[^/]+)\/(?:main|master)$/.test(ref);

/** `work` for `refs/heads/work`, or `commit 1a2b3c4` */
export const checkoutLabel = (checkout: string) =>
  checkout.startsWith('refs/') ? branchLabel(checkout) : `commit ${checkout.slice(0, 7)}`;

export const isWaiting = (row: Upgrade) => row.totals === null && row.notCompared === null && row.error === null;

export const brokenUseCount = ({ project }: Pick<Upgrade, 'project'>) => (project ? brokenUses(project).length : 0);

export const doubtfulUseCount = ({ project }: Pick<Upgrade, 'project'>) =>
  project?.uses.filter(({ effect }) => effect === 'may-break').length ?? 0;

export const levelCounts = ({ findings }: Pick<Upgrade, 'findings'>) =>
  LEVELS.map((level) => ({ level, count: findings.filter((finding) => finding.level === level).length }));

export const hasHighFinding = ({ findings }: Pick<Upgrade, 'findings'>) =>
  findings.some(({ level }) => level === 'high');

/** Whether the version number warns of a break. */
export const isMajor = ({ step }: Upgrade) => step === 'major';

export const DAY_MS = 86_400_000;

/** `3 days old`, or nothing where the date is not known. */
export function ageText({ published }: Pick<Upgrade, 'published'>, now = Date.now()): string {
  const days = Math.max(0, Math.floor((now - Date.parse(published ?? '')) / DAY_MS));
  if (Number.isNaN(days)) return '';
  if (days === 0) return 'under a day old';
  if (days < 60) return `${plural(days, 'day')} old`;
  return `${days < 730 ? plural(Math.floor(days / 30.4), 'month') : plural(Math.floor(days / 365), 'year')} old`;
}

export type UpgradeScope = 'production' | 'development' | 'unknown';

export const scopeOf = ({ dev }: Pick<Upgrade, 'dev'>): UpgradeScope =>
  dev === null ? 'unknown' : dev ? 'development' : 'production';

type Judged = Pick<Upgrade, 'review'> & Partial<Pick<QueueRow, 'verdict'>>;

/** A row's one verdict. A rejection in the review file stands; otherwise the later of that and the user's own does. */
export function decisionOf({ review, verdict }: Judged): Verdict['decision'] | null {
  const isOwnLater =
    verdict && review?.decision !== 'rejected' && !(review && Date.parse(review.date) > Date.parse(verdict.at));
  return (isOwnLater ? verdict : review)?.decision ?? null;
}

/** The verdict is on this computer alone. */
export const isUnshared = (row: Judged) => decisionOf(row) !== (row.review?.decision ?? null);

/** Whether `--fail-on unreviewed` asks for an approval of it. */
export const needsApproval = (row: Upgrade) => row.new !== null && !row.exempt;

/** A high finding needs a decision of its own, and so does a row of which nothing is known. */
export const needsOwnDecision = (row: Upgrade) => hasHighFinding(row) || row.error !== null;

/** `1.0 → 1.1`, `added 1.0` or `removed 1.0` */
export function versionsText(row: Upgrade): string {
  if (row.old === null || row.new === null) return `${row.change} ${row.new ?? row.old}`.trim();
  if (row.old === row.new) return `${row.new} changed`.trim();
  return `${row.old || 'no version'} → ${row.new || 'no version'}${row.change === 'downgraded' ? ' (downgrade)' : ''}`;
}

/** `2 high, 1 low`, or nothing. */
export function findingsText(row: Pick<Upgrade, 'findings'>): string {
  return levelCounts(row)
    .flatMap(({ level, count }) => (count > 0 ? `${formatCount(count)} ${level}` : []))
    .join(', ');
}

/** The changed lines that run. Without roles, all that are to read count. */
export const effortOf = ({ totals }: Pick<Upgrade, 'totals'>) =>
  totals?.roles ? runningLines(totals.roles) : (totals?.toRead ?? 0);

export function effortText(rows: readonly Upgrade[]): string {
  const lines = rows.reduce((sum, row) => sum + effortOf(row), 0);
  const lacksRoles = rows.some(({ totals }) => totals && !totals.roles);
  return lacksRoles ? `${plural(lines, 'line')} to read` : plural(lines, 'running line');
}

export function outcomeText(row: Upgrade): string {
  if (row.totals) return effortText([row]);
  return row.error === null ? (row.notCompared === null ? 'waiting' : 'not compared') : 'failed';
}

/** What a queue without rows means. `lockfiles` is null where it is not known which were read. */
export function emptyQueueText({ lockfiles, unread }: QueueReading): string {
  if (unread.length > 0)
    return lockfiles?.length ? 'Nothing differs in the lockfiles that could be read' : 'No lockfile could be read';
  return lockfiles?.length === 0 ? 'No lockfile was found' : 'No locked package differs';
}

/** `approved by A`, or nothing. */
export function reviewText(row: Judged): string {
  if (!row.review || isUnshared(row)) return decisionOf(row) ?? '';
  return `${row.review.decision}${row.review.unread ? ' unread' : ''} by ${reviewerNames(row.review)}`;
}

export const reviewerNames = ({ reviewer }: Pick<TeamReview, 'reviewer'>) => reviewer.replace(/ <[^<>]*>/g, '');

/** `bo's rejection (It phones home.)` */
export const rejectionText = (rejection: SignedNote) =>
  `${reviewerNames(rejection)}'s rejection${rejection.note && ` (${shortened(rejection.note)})`}`;

export const overruleAdvice = (name: string, rejection: SignedNote) =>
  `Approving ${name} would replace ${rejectionText(rejection)}. Choose Overrule to do that.`;

/** What an approval of the row would have to overrule. */
export const colleaguesRejections = ({ review, reviews }: Pick<QueueRow, 'review' | 'reviews'>) =>
  review?.decision === 'rejected' ? reviews.filter(({ decision, isOwn }) => decision === 'rejected' && !isOwn) : [];
