// What a project's review file says of a queue's rows.
import { relative, sep } from 'node:path';
import { namesOf } from '../../model/advisories';
import { causeOf } from '../../model/errors';
import type { Finding } from '../../model/insights';
import { groupedBy } from '../../model/multimap';
import {
  DAY_MS,
  type QueueFinding,
  type QueueProject,
  type RowReview,
  type TeamReview,
  type Upgrade,
  hasHighFinding,
} from '../../model/upgrades';
import { type ReviewedUpgrade, acceptsByRule, decidingRecords, replacedRecords } from './file/coverage';
import { NO_REVIEWS, type ReviewFile, parseReviews, readReviewText, decodeReviews } from './file/read';
import type { ReviewRecord, WrittenReview } from './file/record';
import { cacheNameFor } from '../../platform/store/cache';
import type { PlannedUpgrade, QueuePlan } from '../../platform/store/planned-upgrade';
import { blobAt, rootOf } from '../../installs/git';
import { rowFinding } from '../../installs/lock-findings';
import { plural } from '../../model/wording';
import { isInside } from '../../installs/working-tree';

/** These are about a name, and hold for any of its versions. */
const OF_THE_NAME = new Set(['lookalike-name', 'never-imported']);

export const packageKeyOf = ({ upgrade }: PlannedUpgrade) => `${upgrade.ecosystem}:${upgrade.name}`;
export const reviewedOf = ({ pins, upgrade, isPromoted }: PlannedUpgrade): ReviewedUpgrade => ({
  ...pins!,
  ...(isPromoted && { isPromoted }),
  compared: upgrade.totals !== null,
});

/** Changes when the finding's code does. One that has no file is about the release as a whole. */
export function acceptedCodeOf(
  { rule, path, message }: Finding,
  { pins, codeDigests, loadedDigest }: PlannedUpgrade,
): string {
  const code = path === null ? (OF_THE_NAME.has(rule) ? null : pins!.new) : codeDigests?.[path];
  const loaded = path !== null && loadedDigest?.paths.includes(path) ? [loadedDigest.digest] : [];
  return cacheNameFor(rule, path, message, code, ...loaded).slice(0, 32);
}

/** People change how their name is spelt, so the address decides where both have one. */
export function isSamePerson(a: string, b: string): boolean {
  const [first, second] = [a, b].map((each) => /<([^<>]+)>$/.exec(each)?.[1]?.toLowerCase());
  return first && second ? first === second : a.replace(/ <[^<>]*>$/, '') === b.replace(/ <[^<>]*>$/, '');
}

export const isSameRecord = (a: ReviewRecord, b: ReviewRecord) => JSON.stringify(a) === JSON.stringify(b);
export const recordsOf = (reviews: WrittenReview[]) => reviews.map(({ record }) => record);
export const byPackage = (reviews: WrittenReview[]) => groupedBy(reviews, ({ record }) => record.package);
const isRejection = ({ decision }: ReviewRecord) => decision === 'rejected';

/** Of a package's reviews, those that a new verdict of this person on the row takes the place of. */
export function ownReviews(reviews: WrittenReview[], row: PlannedUpgrade, reviewer: string): WrittenReview[] {
  const onRow = new Set(replacedRecords(recordsOf(reviews), reviewedOf(row)));
  return reviews.filter(({ record }) => onRow.has(record) && isSamePerson(record.reviewer, reviewer));
}

/** Every rejection that the row fails for. One that the branch deletes from the base counts, unless it adds an approval. */
export function standingRejections(records: ReviewRecord[], atBase: ReviewRecord[], row: PlannedUpgrade) {
  if (decidingRecords(records, reviewedOf(row))[0]?.decision === 'approved') return [];
  const deleted = atBase.filter((record) => isRejection(record) && !records.some((each) => isSameRecord(each, record)));
  return [...records, ...deleted].filter(
    (record) => isRejection(record) && decidingRecords([record], reviewedOf(row)).length > 0,
  );
}

export interface TeamReviews {
  /** Whether the file is there. */
  exists: boolean;
  /** Why the base's copy could not be read. */
  problem: string | null;
  exemptsDevelopment: boolean;
  /** The row's upgrade, with what the file says of it. */
  applyTo(row: PlannedUpgrade): Upgrade;
  /** Each verdict on the row, as this person sees them. */
  verdictsOn(row: PlannedUpgrade, user: string): RowReview[];
  /** The reviews of the row's package: those in the file, and those that it has at the base. */
  reviewsOf(row: PlannedUpgrade): WrittenReview[];
  atBase(row: PlannedUpgrade): ReviewRecord[];
}

/** Null where the file lies outside the repository, so that no branch can edit it. */
function reviewsAtBase(path: string, { folder, commit }: QueueProject): ReviewFile | null {
  if (!isInside(rootOf(folder), path)) return null;
  const name = relative(folder, path).replaceAll(sep, '/');
  const [bytes, label] = [blobAt(folder, commit, name), `${name} at the base`];
  return bytes ? parseReviews(label, decodeReviews(label, bytes)) : NO_REVIEWS;
}

function teamReviewOf(chain: ReviewRecord[], atBase: ReviewRecord[] | null): TeamReview {
  const last = chain.at(-1)!;
  return {
    decision: last.decision,
    reviewer: [...new Set(chain.map(({ reviewer }) => reviewer))].join(', '),
    date: last.date,
    note: chain.flatMap(({ note }) => note || []).join('\n'),
    ...(chain.some(({ unread }) => unread) && { unread: true }),
    lines: chain.flatMap(({ lines }) => lines),
    through: chain.slice(0, -1).map((record) => record.new!.version),
    addedByBranch: atBase && !chain.every((record) => atBase.some((each) => isSameRecord(each, record))),
    overruled: chain.flatMap(({ overruled = [] }) =>
      overruled.map(({ reviewer, date, note }) => ({ reviewer, date, note })),
    ),
  };
}

function youthFindings({ published, old, new: version }: Upgrade, days: number): Finding[] {
  if (days === 0 || old === version || !(Date.now() - Date.parse(published ?? '') < days * DAY_MS)) return [];
  return rowFinding(
    'too-young',
    'medium',
    `It came out less than ${plural(days, 'day')} ago, which the review file asks to wait.`,
  );
}

/** Throws if the file is damaged. With a project, the exemption is the base's, and so are rejections that the branch deletes. */
export function readTeamReviews(path: string, project?: QueueProject): TeamReviews {
  const text = readReviewText(path);
  const file = text === null ? NO_REVIEWS : parseReviews(path, text);
  let [base, problem]: [ReviewFile | null, string | null] = [null, null];
  try {
    base = project ? reviewsAtBase(path, project) : null;
  } catch (error) {
    // The branch may be the one that mends it.
    [base, problem] = [NO_REVIEWS, causeOf(error)];
  }
  const [current, earlier] = [byPackage(file.reviews), byPackage(base?.reviews ?? [])];
  const { exemptsDevelopment, minimumAgeDays } = base ?? file;
  const reviewsOf = (row: PlannedUpgrade) => (row.pins && current.get(packageKeyOf(row))) ?? [];
  const atBase = (row: PlannedUpgrade) => recordsOf((row.pins && earlier.get(packageKeyOf(row))) ?? []);

  /** A chain of approvals is one entry, and every other verdict is one of its own. What decides comes first. */
  function chainsOn(row: PlannedUpgrade): ReviewRecord[][] {
    if (!row.pins) return [];
    const records = recordsOf(reviewsOf(row));
    const rejections = standingRejections(records, atBase(row), row);
    const deciding = rejections.length > 0 ? [] : decidingRecords(records, reviewedOf(row));
    const others = records.filter(
      (record) => !isRejection(record) && !deciding.includes(record) && decidingRecords([record], reviewedOf(row))[0],
    );
    return [deciding, ...[...rejections, ...others].map((record) => [record])].filter(({ length }) => length > 0);
  }

  function applyTo(row: PlannedUpgrade): Upgrade {
    const { upgrade } = row;
    if (!row.pins) return upgrade;
    const [chain] = chainsOn(row);
    const review = chain ? teamReviewOf(chain, base && atBase(row)) : null;
    const accepted = new Set(
      reviewsOf(row).flatMap(({ record }) => (isRejection(record) ? [] : record.accepted.map(({ code }) => code))),
    );
    // Earlier releases left out what a hook loads, so their digests hold only for the very files that were approved.
    const ofTheseFiles = new Set(chain?.at(-1)!.accepted.map(({ code }) => code));
    const isAccepted = (finding: Finding) =>
      accepted.has(acceptedCodeOf(finding, row)) ||
      ofTheseFiles.has(acceptedCodeOf(finding, { ...row, loadedDigest: undefined })) ||
      acceptsByRule(chain?.at(-1), finding);
    const young = youthFindings(upgrade, minimumAgeDays);
    const mayBeExempt =
      young.length === 0 && upgrade.dev === true && upgrade.totals !== null && !hasHighFinding(upgrade);
    return {
      ...upgrade,
      findings: [
        ...upgrade.findings.map((each): QueueFinding => (isAccepted(each) ? { ...each, accepted: true } : each)),
        ...young.map((each): QueueFinding => (review?.decision === 'approved' ? { ...each, accepted: true } : each)),
      ],
      advisories:
        upgrade.advisories &&
        upgrade.advisories.map((each) => {
          // A flaw is the same in every version that has it, but malware is accepted only for the approved files.
          const codes = each.malware ? ofTheseFiles : accepted;
          return namesOf(each).some((name) => codes.has(name)) ? { ...each, accepted: true } : each;
        }),
      review,
      exempt: mayBeExempt && exemptsDevelopment && review?.decision !== 'rejected',
    };
  }

  const verdictsOn = (row: PlannedUpgrade, user: string) =>
    chainsOn(row).map((chain) => ({
      ...teamReviewOf(chain, base && atBase(row)),
      isOwn: chain.length === 1 && isSamePerson(chain[0]!.reviewer, user),
    }));
  return { exists: text !== null, exemptsDevelopment, problem, applyTo, verdictsOn, reviewsOf, atBase };
}

/** A package that moves to production was reviewed like any other, unless the review file exempts development. */
export function withoutIdlePromotions<Plan extends QueuePlan>(plan: Plan, path: string | null): Plan {
  const wasExempt = () => {
    try {
      return path !== null && readTeamReviews(path, plan.project).exemptsDevelopment;
    } catch {
      // Whoever reads the file for its verdicts names the damage.
      return true;
    }
  };
  const others = plan.rows.filter(({ isPromoted }) => !isPromoted);
  return others.length === plan.rows.length || wasExempt() ? plan : { ...plan, rows: others };
}
