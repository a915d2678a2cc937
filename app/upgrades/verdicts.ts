import type { Review, Verdict } from '../model/review';
import { inTransaction } from '../store/database';
import { reviewDatabase } from '../store/review-database';
import { reviewSummary, setVerdict, verdictOfUpgrade } from '../store/reviews';
import type { PlannedUpgrade } from '../store/planned-upgrade';

const versionsOf = ({ sides }: PlannedUpgrade) => ({
  old: sides?.old.origin?.version ?? null,
  new: sides?.new.origin?.version ?? null,
});

/**
 * A verdict is on two contents, so other bytes under the same versions are not ticked. Only where a release has
 * several files, such as wheels, does a verdict on any of them count.
 */
export function verdictOf(row: PlannedUpgrade): Review['verdict'] {
  const { upgrade, sides, keys } = row;
  const own = reviewSummary(keys)?.verdict ?? null;
  const hasSiblings = sides?.new.origin?.variant && upgrade.change !== 'changed';
  return own ?? (hasSiblings ? verdictOfUpgrade(upgrade.ecosystem, upgrade.name, versionsOf(row)) : null);
}

/** Without a note, keeps that of an earlier verdict. One on a row that was not compared says nothing of the published package. */
export function judge(rows: PlannedUpgrade[], decision: Verdict['decision'] | null, given?: string): void {
  inTransaction(reviewDatabase().db, () => {
    for (const row of rows) {
      const { ecosystem, name } = row.sides ? row.upgrade : { ecosystem: null, name: null };
      const note = given ?? reviewSummary(row.keys)?.verdict?.note ?? '';
      setVerdict({ keys: row.keys, ecosystem, name, versions: versionsOf(row) }, decision && { decision, note });
    }
  });
}
