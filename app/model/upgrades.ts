import type { FoldTotals } from './folds';
import { type Finding, LEVELS } from './insights';
import type { Degraded, Sides, Totals } from './report';
import type { Review } from './review';
import { formatCount, plural } from './wording';

const CHANGES = ['upgraded', 'downgraded', 'added', 'removed', 'changed'] as const;

/** One row of `tare upgrades --json`. The sides are versions, and null where the package is missing. Fields are only ever added. */
export interface Upgrade extends Sides<string | null> {
  ecosystem: string;
  name: string;
  /** `changed` is any other hash, source or range. */
  change: (typeof CHANGES)[number];
  /** Null where the lockfile does not tell. */
  direct: boolean | null;
  /** The name of the new lockfile, or its path in a project. */
  lockfile: string;
  /** Null unless it was compared. */
  totals: (Totals & Omit<FoldTotals, 'folds'>) | null;
  findings: Finding[];
  /** How many changes of its API are certain to break a caller. */
  breaking: number;
  /** Whether the side was fetched and matched a hash in its lockfile. */
  verified: Sides<boolean>;
  notes: string[];
  degraded: Degraded[];
  /** Why there is nothing to compare. This is no failure. */
  notCompared: string | null;
  error: string | null;
}

/** An upgrade as the window has it. */
export interface QueueRow extends Upgrade {
  id: number;
  /** The origins that it waits for the user's consent to ask. Only its lockfile or its project names them. */
  unknownSources?: string[];
  verdict: Review['verdict'];
}

/** What a queue compares. */
export interface QueueTitle extends Sides<string> {
  /** The project's folder; null for two lockfiles. */
  name: string | null;
}

/** `main` for `refs/heads/main` */
export const branchLabel = (ref: string) => ref.replace(/^refs\/\w+\//, '');

export const isWaiting = (row: Upgrade) => row.totals === null && row.notCompared === null && row.error === null;

export const levelCounts = ({ findings }: Pick<Upgrade, 'findings'>) =>
  LEVELS.map((level) => ({ level, count: findings.filter((finding) => finding.level === level).length }));

/** By findings, then breaking changes, then lines to read. Of a row that failed nothing is known, so it follows the high findings. */
export function inReviewOrder<Row extends Upgrade>(rows: readonly Row[]): Row[] {
  const weighed = rows.map((row) => {
    const [high, ...lower] = levelCounts(row).map(({ count }) => count);
    return { row, weights: [high!, Number(row.error !== null), ...lower, row.breaking, row.totals?.toRead ?? -1] };
  });
  return weighed
    .toSorted((a, b) => b.weights.map((weight, at) => weight - a.weights[at]!).find(Boolean) ?? 0)
    .map(({ row }) => row);
}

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

export function outcomeText(row: Upgrade): string {
  if (row.totals) return `${plural(row.totals.toRead, 'line')} to read`;
  return row.error === null ? (row.notCompared === null ? 'waiting' : 'not compared') : 'failed';
}

export function queueSummary(rows: readonly Upgrade[]): string {
  if (rows.length === 0) return 'No locked package differs.';
  const counted = (word: string, test: (row: Upgrade) => boolean) =>
    rows.some(test) ? [`${formatCount(rows.filter(test).length)} ${word}`] : [];
  const changes = CHANGES.flatMap((change) => counted(change, (row) => row.change === change));
  const findings = findingsText({ findings: rows.flatMap((row) => row.findings) });
  const unread = [
    ...counted('failed', (row) => row.error !== null),
    ...counted('not compared', (row) => row.notCompared !== null),
    ...counted('waiting', isWaiting),
  ];
  return [
    `${plural(rows.length, 'package')}: ${changes.join(', ')}`,
    findings && `Findings: ${findings}`,
    unread.join(', '),
  ]
    .flatMap((part) => (part ? `${part}.` : []))
    .join(' ');
}
