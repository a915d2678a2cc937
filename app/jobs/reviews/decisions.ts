// The verdicts that a command or a program gives by name.
import { ecosystemOf } from '../../ecosystems';
import { buildsAmong } from '../../model/queue-order';
import { TareError } from '../../model/errors';
import type { UpgradesOptions } from '../../model/jobs';
import type { Decision } from '../../model/review';
import { rejectionText, versionsText } from '../../model/upgrades';
import { registryOf } from '../../registry/catalogue';
import type { PlannedUpgrade } from '../../platform/store/planned-upgrade';
import { isGlob } from './globs';
import { type ReviewTarget, type Revision, reviseReviews, verdictRevision } from './shared-verdicts';

async function isNamed({ upgrade }: PlannedUpgrade, text: string): Promise<boolean> {
  if (!ecosystemOf(upgrade.ecosystem)) return text === upgrade.name;
  const { normalise } = (await registryOf(upgrade.ecosystem)).registry;
  const suffix = `@${upgrade.new ?? upgrade.old}`;
  const name = text.endsWith(suffix) ? text.slice(0, -suffix.length) : text;
  return name === upgrade.name || normalise(name) === upgrade.name;
}

/** By the row's place in the queue. A name that is in no row is an error, before anything is fetched or written. */
export async function decisionsOf(rows: PlannedUpgrade[], options: UpgradesOptions): Promise<Map<number, Decision>> {
  const decisions = new Map<number, Decision>();
  const wanted = [
    ['approved', options.approve?.filter((name) => !isGlob(name)) ?? []],
    ['rejected', options.reject ?? []],
  ] as const;
  for (const [decision, names] of wanted) {
    for (const name of names) {
      const matches = await Promise.all(rows.map((row) => isNamed(row, name)));
      if (!matches.includes(true)) throw new TareError(`${name} is not among the upgrades, so nothing was recorded`);
      for (const id of [...rows.keys()].filter((each) => matches[each])) {
        if ((decisions.get(id)?.decision ?? decision) !== decision)
          throw new TareError(`${name} cannot be both approved and rejected`);
        decisions.set(id, { decision, note: options.note });
      }
    }
  }
  // A package's verdict is that of its platforms' builds too, unless they are named themselves.
  const ids = new Map(rows.map(({ upgrade }, id) => [upgrade, id]));
  for (const [parent, builds] of buildsAmong([...ids.keys()])) {
    const decision = decisions.get(ids.get(parent)!);
    for (const id of builds.map((build) => ids.get(build)!))
      if (decision && !decisions.has(id)) decisions.set(id, decision);
  }
  return decisions;
}

/** To name a package is deliberate, so an approval overrules whoever rejected it, and the sentences that this gives say so. */
export async function writeDecisions(
  target: ReviewTarget,
  rows: PlannedUpgrade[],
  decisions: Map<number, Decision>,
): Promise<string[]> {
  const notices: string[] = [];
  const revisionOf =
    ({ decision, note, unread }: Decision): Revision =>
    (standing, row) => {
      const overrules = decision === 'approved' && !unread ? standing.rejections : [];
      const remarks = [
        ...(unread ? ['unread'] : []),
        ...(row.upgrade.error !== null && decision === 'approved' ? ['for as long as it cannot be compared'] : []),
        ...overrules.map((rejection) => `overruling ${rejectionText(rejection)}`),
      ];
      notices.push(
        [`${decision} ${row.upgrade.name} ${versionsText(row.upgrade)} in ${target.path}`, ...remarks].join(', '),
      );
      return verdictRevision({ decision, note, overrules, unread })(standing, row);
    };
  await reviseReviews(
    target,
    [...decisions].map(([id, decision]) => [rows[id]!, revisionOf(decision)]),
  );
  return notices;
}
