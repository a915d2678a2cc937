// The one way into a review file. It changes only the user's own reviews, on the branch that was listed.
import { isVulnerable } from '../../model/advisories';
import { TareError } from '../../model/errors';
import { type Decision, type Note, samePlace } from '../../model/review';
import { type QueueProject, checkoutLabel, overruleAdvice } from '../../model/upgrades';
import type { ReviewRecord, WrittenReview } from './file/record';
import { type ReviewChange, changeReviews, written } from './file/write';
import { replacedRecords } from './file/coverage';
import type { PlannedUpgrade } from '../../platform/store/planned-upgrade';
import { checkoutOf, gitUserIn, holdsCommit } from '../../installs/git';
import { type TeamReviews, acceptedCodeOf, byPackage, isSamePerson, isSameRecord } from './team';
import { ownReviews, packageKeyOf, recordsOf, reviewedOf, standingRejections } from './team';

export interface ReviewTarget {
  path: string;
  /** Where git is asked who the user is. */
  folder: string;
  project: QueueProject | undefined;
  team: TeamReviews;
}

/** Null while the folder holds the branch that was listed. Otherwise it says what has happened. */
export function whereaboutsOf({ folder, commit, checkout }: QueueProject): string | null {
  const now = checkoutOf(folder);
  if (checkout !== undefined && now !== checkout)
    return `These upgrades are those of ${checkoutLabel(checkout)}, but the project is now on ${checkoutLabel(now)}.`;
  return holdsCommit(folder, commit) ? null : 'The project no longer has the commit that these upgrades start from.';
}

function checkListed(project: QueueProject): void {
  const cause = project.checkout ? whereaboutsOf(project) : 'This queue does not say which branch it was listed on.';
  if (cause) throw new TareError(`${cause} Nothing was written. List the upgrades again first.`);
}

export function reviewerIn(folder: string): string {
  const reviewer = gitUserIn(folder);
  if (reviewer) return reviewer;
  throw new TareError(
    'git does not know who you are, and a review names its reviewer; run git config user.name "Your Name"',
  );
}

/** What the file has on a row. */
export interface Standing {
  reviewer: string;
  own: WrittenReview[];
  /** Those of colleagues that the row fails for. */
  rejections: ReviewRecord[];
  /** Every review of its package. */
  reviews: WrittenReview[];
}

/** Gives the reviews that are to be the user's on a row. */
export type Revision = (standing: Standing, row: PlannedUpgrade) => WrittenReview[];

const overruledBy = (reviews: WrittenReview[]) => reviews.flatMap(({ record }) => record.overruled ?? []);
const isAmong = (records: ReviewRecord[], record: ReviewRecord) => records.some((each) => isSameRecord(each, record));

/** A rejection is in the file either as a line, or inside the approval that overruled it. */
function changeFor({ own, reviews }: Standing, next: WrittenReview[]): ReviewChange {
  const overruled = overruledBy(next);
  const returning = overruledBy(own).filter((record) => !isAmong([...overruled, ...recordsOf(reviews)], record));
  return {
    removed: [...own, ...reviews.filter(({ record }) => isAmong(overruled, record))],
    added: [...next, ...returning.map((record) => written(record))],
  };
}

/** Writes all of the revisions, or none. Each sees the file as it is now, which a pull may have changed. */
export async function reviseReviews(
  { path, folder, project, team }: ReviewTarget,
  revisions: [PlannedUpgrade, Revision][],
): Promise<void> {
  const reviewer = reviewerIn(folder);
  await changeReviews(path, (all) => {
    if (project) checkListed(project);
    const current = byPackage(all);
    for (const [row, revise] of revisions) {
      const reviews = current.get(packageKeyOf(row)) ?? [];
      const own = ownReviews(reviews, row, reviewer);
      const rejections = standingRejections(recordsOf(reviews), team.atBase(row), row).filter(
        (record) => !isSamePerson(record.reviewer, reviewer),
      );
      const standing = { reviewer, own, rejections, reviews };
      const { removed, added } = changeFor(standing, revise(standing, row));
      current.set(packageKeyOf(row), [...reviews.filter((each) => !removed.includes(each)), ...added]);
    }
    const [before, after] = [new Set(all), new Set([...current.values()].flat())];
    return { removed: all.filter((each) => !after.has(each)), added: [...after].filter((each) => !before.has(each)) };
  });
}

/** A blank text removes the note at its place. */
const withNotes = (lines: Note[], notes: Note[]) =>
  [...lines.filter((line) => !notes.some((note) => samePlace(note, line))), ...notes].filter(({ text }) => text.trim());

export function refuseUnseen(
  rejections: Pick<ReviewRecord, 'reviewer' | 'date' | 'note'>[],
  name: string,
  seen: Decision['overrules'] = [],
) {
  const unseen = rejections.find(
    ({ reviewer, date }) => !seen.some((each) => each.reviewer === reviewer && each.date === date),
  );
  if (unseen) throw new TareError(overruleAdvice(name, unseen));
}

/** An approval accepts the findings and the advisories that its row has now. `notes` join the line notes that the user's review has. */
export const verdictRevision =
  ({ decision, note, overrules, unread }: Decision, notes: Note[] = []): Revision =>
  ({ reviewer, own, rejections, reviews }, row) => {
    if (decision === null) return [];
    const isApproval = decision === 'approved';
    if (isApproval) refuseUnseen(rejections, row.upgrade.name, overrules);
    // A rejection of other bytes of this version keeps its line, and goes on holding for those.
    const overruled = isApproval ? [...overruledBy(own), ...replacedRecords(rejections, reviewedOf(row))] : [];
    // Two lockfiles can give rows that share one review and differ in their findings.
    const accepted = [
      ...own.flatMap((each) => each.record.accepted),
      ...row.upgrade.findings.map((each) => ({
        rule: each.rule,
        path: each.path ?? undefined,
        code: acceptedCodeOf(each, row),
      })),
      ...(row.upgrade.advisories ?? []).filter(isVulnerable).map(({ id }) => ({ rule: 'advisory', code: id })),
    ];
    const record: ReviewRecord = {
      package: packageKeyOf(row),
      ...row.pins!,
      compared: reviewedOf(row).compared,
      ...(unread && { unread }),
      decision,
      reviewer,
      date: new Date().toISOString().replace(/\.\d+/, ''),
      note: note ?? recordsOf(own).find((each) => each.decision === decision)?.note ?? '',
      lines: withNotes(
        own.flatMap((each) => each.record.lines),
        notes,
      ),
      accepted: isApproval ? [...new Map(accepted.map((each) => [each.code, each])).values()] : [],
      overruled,
    };
    return [written(record, [...own, ...reviews.filter((each) => isAmong(overruled, each.record))])];
  };

export const noteRevision =
  (note: Note): Revision =>
  ({ own }) =>
    own.map((each) => written({ ...each.record, lines: withNotes(each.record.lines, [note]) }, [each]));
