// A queue's rows and the project's review file: what the file says of each row, and how a decision gets into it.
import { dirname, relative, sep } from 'node:path';
import { causeOf } from '../model/errors';
import type { Finding } from '../model/insights';
import { groupedBy } from '../model/multimap';
import type { Note, Verdict } from '../model/review';
import { type QueueProject, type TeamReview, type Upgrade, hasHighFinding } from '../model/upgrades';
import { type ReviewedUpgrade, decidingRecords, replacedRecords } from '../review-file/coverage';
import { NO_REVIEWS, type ReviewFile, parseReviews, readReviewText, decodeReviews } from '../review-file/read';
import type { ReviewRecord } from '../review-file/record';
import { type ReviewChange, changeReviews, written } from '../review-file/write';
import { cacheNameFor } from '../store/cache';
import type { PlannedUpgrade } from '../store/planned-upgrade';
import { blobAt, gitUserIn, rootOf } from './git';
import { isInside } from './working-tree';

/** These are about a name, and hold for any of its versions. */
const OF_THE_NAME = new Set(['lookalike-name', 'never-imported']);

const packageOf = ({ upgrade }: PlannedUpgrade) => `${upgrade.ecosystem}:${upgrade.name}`;
const reviewedOf = ({ pins, upgrade }: PlannedUpgrade): ReviewedUpgrade => ({
  ...pins!,
  compared: upgrade.totals !== null,
});

/** Changes when the finding's code does. One that has no file is about the release as a whole. */
function codeOf({ rule, path, message }: Finding, { pins, codeDigests }: PlannedUpgrade): string {
  const code = path === null ? (OF_THE_NAME.has(rule) ? null : pins!.new) : codeDigests?.[path];
  return cacheNameFor(rule, path, message, code).slice(0, 32);
}

export interface TeamReviews {
  /** Whether the file is there. */
  exists: boolean;
  /** Why the base's copy could not be read. */
  problem: string | null;
  /** The row's upgrade, with what the file says of it. */
  applyTo(row: PlannedUpgrade): Upgrade;
}

/** Null where the file lies outside the repository, so that no branch can edit it. */
function reviewsAtBase(path: string, { folder, commit }: QueueProject): ReviewFile | null {
  if (!isInside(rootOf(folder), path)) return null;
  const name = relative(folder, path).replaceAll(sep, '/');
  const [bytes, label] = [blobAt(folder, commit, name), `${name} at the base`];
  return bytes ? parseReviews(label, decodeReviews(label, bytes)) : NO_REVIEWS;
}

function teamReviewOf(chain: ReviewRecord[], isInBase: ((record: ReviewRecord) => boolean) | null): TeamReview | null {
  const last = chain.at(-1);
  if (!last) return null;
  return {
    decision: last.decision,
    reviewer: [...new Set(chain.map(({ reviewer }) => reviewer))].join(', '),
    date: last.date,
    note: chain.flatMap(({ note }) => note || []).join('\n'),
    lines: chain.flatMap(({ lines }) => lines),
    through: chain.slice(0, -1).map((record) => record.new!.version),
    addedByBranch: isInBase && !chain.every(isInBase),
  };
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
  const [own, earlier] = [file, base ?? NO_REVIEWS].map(({ records }) =>
    groupedBy(records, (record) => record.package),
  );
  const inBase = new Set(base?.records.map((record) => JSON.stringify(record)));
  const isInBase = base && ((record: ReviewRecord) => inBase.has(JSON.stringify(record)));
  const isRejection = ({ decision }: ReviewRecord) => decision === 'rejected';

  function applyTo(row: PlannedUpgrade): Upgrade {
    const { upgrade } = row;
    if (!row.pins) return upgrade;
    const records = own!.get(packageOf(row)) ?? [];
    const deciding = decidingRecords(records, reviewedOf(row));
    const kept = decidingRecords(earlier!.get(packageOf(row))?.filter(isRejection) ?? [], reviewedOf(row));
    const review = teamReviewOf(deciding.length > 0 ? deciding : kept, isInBase);
    const accepted = new Set(
      records.flatMap((record) => (isRejection(record) ? [] : record.accepted.map(({ code }) => code))),
    );
    const mayBeExempt = upgrade.dev === true && upgrade.totals !== null && !hasHighFinding(upgrade);
    return {
      ...upgrade,
      findings: upgrade.findings.map((each) => (accepted.has(codeOf(each, row)) ? { ...each, accepted: true } : each)),
      review,
      exempt: mayBeExempt && (base ?? file).exemptsDevelopment && review?.decision !== 'rejected',
    };
  }
  return { exists: text !== null, problem, applyTo };
}

export interface Decision {
  row: PlannedUpgrade;
  /** Null takes the file's decision back. Without `lines`, the line notes that the file has are kept. */
  verdict: (Verdict & { lines?: Note[] }) | null;
}

/** An approval accepts the findings that its row has now. */
export async function recordDecisions(
  path: string,
  decisions: Decision[],
  folder = dirname(path),
): Promise<ReviewChange> {
  const reviewer = decisions.some(({ verdict }) => verdict) ? gitUserIn(folder) : '';
  const date = new Date().toISOString().replace(/\.\d+/, '');
  return changeReviews(path, (reviews) => {
    const byPackage = groupedBy(reviews, ({ record }) => record.package);
    const changes = decisions.map(({ row, verdict }): ReviewChange => {
      const own = byPackage.get(packageOf(row)) ?? [];
      const replaced = new Set(
        replacedRecords(
          own.map(({ record }) => record),
          reviewedOf(row),
        ),
      );
      const removed = own.filter(({ record }) => replaced.has(record));
      if (!verdict) return { removed, added: [] };
      const findings = verdict.decision === 'approved' ? row.upgrade.findings : [];
      const accepted = findings.map((each) => ({
        rule: each.rule,
        path: each.path ?? undefined,
        code: codeOf(each, row),
      }));
      const lines = verdict.lines ?? removed.flatMap(({ record }) => record.lines);
      const record = { package: packageOf(row), ...reviewedOf(row), ...verdict, lines, reviewer, date, accepted };
      return { removed, added: [written(record, removed)] };
    });
    return { removed: changes.flatMap(({ removed }) => removed), added: changes.flatMap(({ added }) => added) };
  });
}
