// The order of a queue, and which rows stand for others.
import { apiBreaksToShow, attentionOf } from './attention';
import { groupedBy } from './multimap';
import {
  type UpgradeScope,
  type Upgrade,
  brokenUseCount,
  decisionOf,
  effortOf,
  levelCounts,
  scopeOf,
} from './upgrades';

const SCOPES: UpgradeScope[] = ['development', 'unknown', 'production'];

/** Rows that rise above all others, whatever their scope: the higher the more urgent, and 0 for a row that does not rise. */
function urgencyOf(row: Upgrade): number {
  const has = (level: string) => row.findings.some((finding) => finding.level === level);
  // Of a row that failed nothing is known, so it follows the high findings.
  const reasons = attentionOf(row);
  const signs = [
    reasons.length > 0,
    has('medium'),
    reasons.includes('breaks'),
    reasons.includes('advisory'),
    row.error !== null,
    has('high'),
  ];
  return signs.lastIndexOf(true) + 1;
}

const isPressing = (row: Upgrade) => urgencyOf(row) > 0;

function weightsOf(row: Upgrade): number[] {
  const counts = levelCounts(row).map(({ count }) => count);
  // A package that may have been taken by mistake is decided before anything in it is read.
  const isLookalike = row.findings.some(({ rule }) => rule === 'lookalike-name');
  return [
    urgencyOf(row),
    Number(row.new !== null),
    SCOPES.indexOf(scopeOf(row)),
    Number(isLookalike),
    counts[0]!,
    brokenUseCount(row),
    ...counts,
    apiBreaksToShow(row),
    effortOf(row),
    row.totals?.toRead ?? -1,
  ];
}

/** By urgency, then production before development, then findings, broken uses, breaking changes and effort. Removals come last. */
export function inReviewOrder<Row extends Upgrade>(rows: readonly Row[]): Row[] {
  return rows
    .map((row) => ({ row, weights: weightsOf(row) }))
    .toSorted((a, b) => b.weights.map((weight, at) => weight - a.weights[at]!).find(Boolean) ?? 0)
    .map(({ row }) => row);
}

/** By each row, the builds for one platform that its package brings, and that move as it does. */
export function buildsAmong<Row extends Upgrade>(rows: readonly Row[]): Map<Row, Row[]> {
  const byName = groupedBy(rows, ({ ecosystem, name }) => `${ecosystem} ${name}`);
  const parentOf = (build: Row) => {
    const all = (byName.get(`${build.ecosystem} ${build.family}`) ?? []).filter(
      (row) => row.new !== null || build.new === null,
    );
    return all.find((row) => row.new === build.new) ?? all[0];
  };
  const families = groupedBy(
    rows.filter(({ family }) => family),
    parentOf,
  );
  families.delete(undefined);
  return families as Map<Row, Row[]>;
}

/** A package's row stands for its builds. One that has something to say, or another verdict, keeps its own row. */
export function withFamilies<Row extends Upgrade>(rows: readonly Row[]) {
  const isQuiet = (build: Row, parent: Row) =>
    build.findings.length === 0 && !isPressing(build) && decisionOf(build) === decisionOf(parent);
  const quiet = new Map(
    [...buildsAmong(rows)].map(([parent, all]) => [parent, all.filter((each) => isQuiet(each, parent))]),
  );
  const hidden = new Set([...quiet.values()].flat());
  return { shown: rows.filter((row) => !hidden.has(row)), buildsOf: (row: Row) => quiet.get(row) ?? [] };
}
