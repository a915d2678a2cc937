// What the text and the Markdown of a queue both say.
import { uncheckedText } from '../../model/checks';
import type { Finding } from '../../model/insights';
import { groupedBy } from '../../model/multimap';
import { impactLines } from '../../model/causes';
import { queueAnswer } from '../../model/lanes';
import {
  type QueueFinding,
  type QueueReading,
  type QueueRow,
  type QueueTitle,
  type Upgrade,
  decisionOf,
  emptyQueueText,
  needsApproval,
} from '../../model/upgrades';
import type { DiffLine } from '../document';
import type { LinkTo } from '../sections/project';
import { formatCount, listedFew, plural } from '../../model/wording';

export type Reported = Upgrade & Partial<Pick<QueueRow, 'verdict'>>;

export interface QueueReport extends QueueReading {
  title: QueueTitle;
  rows: readonly Reported[];
  /** Whether the project keeps reviews, so that a row without one is waiting for it. */
  expectsReviews: boolean;
  isTerminal?: boolean | undefined;
  linkTo?: LinkTo | undefined;
}

export const titleText = ({ name, ...sides }: QueueTitle) =>
  `${name === null ? '' : `${name}: `}${sides.old} → ${sides.new}`;
export const placeOf = ({ path, line }: Finding) => (path === null || line === null ? path : `${path}:${line}`);
const isUnreviewed = (row: Reported) => needsApproval(row) && decisionOf(row) === null;

export function diffLinesOf({ diff }: QueueFinding): DiffLine[] {
  const rest: DiffLine[] = diff?.more ? [{ sign: '@', text: `and ${plural(diff.more, 'more changed line')}` }] : [];
  return [...(diff?.lines ?? []), ...rest];
}

/** What a row was compared with in the place of nothing, and the builds that it stands for. */
export const kinText = ({ comparedWith }: Reported, builds: Reported[]) =>
  [
    comparedWith && `compared with ${comparedWith}`,
    builds.length > 0 && `with ${plural(builds.length, 'platform build')}`,
  ]
    .filter(Boolean)
    .join(', ');

export function summaryOf(report: QueueReport): string {
  const { rows } = report;
  if (rows.length === 0) return `${emptyQueueText(report)}.`;
  const counts = {
    approved: rows.filter((row) => decisionOf(row) === 'approved'),
    exempt: rows.filter((row) => row.exempt && decisionOf(row) === null),
    'still to do': rows.filter(isUnreviewed),
  };
  const reviews = Object.entries(counts).flatMap(([word, { length }]) =>
    length > 0 ? `${formatCount(length)} ${word}` : [],
  );
  return `${queueAnswer(rows)}${report.expectsReviews && reviews.length > 0 ? ` Reviews: ${reviews.join(', ')}.` : ''}`;
}

const MAX_USES = 10;
const MAX_NAMED = 8;

/** What the upgrade does to the project. Nothing where no use was found and nothing was left unread. */
export function usesLines({ project }: Upgrade, isTerminal?: boolean): string[] {
  if (!project || (project.searched && project.uses.length + project.unread.length === 0)) return [];
  return impactLines({ ...project, notes: [] }, { limit: MAX_USES, isTerminal });
}

/** Each check that was not made, once, with the packages that it was not made for. */
export function uncheckedIn(rows: readonly Upgrade[]): [check: string, names: string][] {
  const all = rows.flatMap(({ name, degraded }) => degraded.map((each) => ({ name, check: uncheckedText(each) })));
  return [...groupedBy(all, ({ check }) => check)].map(([check, some]) => [
    check,
    listedFew(
      some.map(({ name }) => name),
      MAX_NAMED,
    ),
  ]);
}
