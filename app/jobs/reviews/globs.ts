// `--approve GLOB`: the command line's "Approve all". It takes only rows in which nothing stands out, and marks them unread.
import picomatch from 'picomatch';
import { TareError } from '../../model/errors';
import { inLanes } from '../../model/lanes';
import { withFamilies } from '../../model/queue-order';
import { reasonsOf } from '../../model/reasons';
import type { Decision } from '../../model/review';
import { type Upgrade, needsApproval, reviewText, versionsText } from '../../model/upgrades';

/** No registry allows these signs in a name. */
export const isGlob = (text: string) => /[*?{]/.test(text);

/** A name is no path, so `*` also takes `@types/node`. */
const matcherOf = (glob: string) => {
  const matches = picomatch(glob, { bash: true, dot: true, nocase: true });
  return ({ name }: Upgrade) => matches(name);
};

export function refuseIdleGlobs(rows: Upgrade[], globs: string[]): void {
  const idle = globs.find((glob) => !rows.some(matcherOf(glob)));
  if (idle !== undefined) throw new TareError(`${idle} matches none of the upgrades, so nothing was recorded`);
}

/** Adds to `decisions`, by the row's place in the queue. Gives a sentence for each row that it skips. */
export function approveMatching(
  rows: Upgrade[],
  globs: string[],
  note: string | undefined,
  decisions: Map<number, Decision>,
): string[] {
  const { buildsOf } = withFamilies(rows);
  const withBuilds = (own: Upgrade[]) => new Set(own.flatMap((row) => [row, ...buildsOf(row)]));
  const matchers = globs.map(matcherOf);
  const matched = withBuilds(rows.filter((row) => matchers.some((matches) => matches(row))));
  const quiet = withBuilds(inLanes(rows).quiet.flat());
  // Two lockfiles can give rows that share one review, so to approve the quiet one would approve the other.
  const keyOf = (row: Upgrade) => JSON.stringify([row.ecosystem, row.name, row.old, row.new]);
  const barred = new Set(rows.filter((row) => !quiet.has(row)).map(keyOf));
  return rows.flatMap((row, id) => {
    if (!matched.has(row) || decisions.has(id) || !needsApproval(row)) return [];
    if (barred.has(keyOf(row))) {
      const reason = reasonsOf(row)[0] ?? 'It goes with a row that needs one, or has one.';
      return `skipped ${row.name} ${versionsText(row)}, which ${row.review ? `is ${reviewText(row)}` : `needs a decision: ${reason}`}`;
    }
    decisions.set(id, { decision: 'approved', note, unread: true });
    return [];
  });
}
