// --approve and --reject.
import { TareError } from '../model/errors';
import type { Verdict } from '../model/review';
import { versionsText } from '../model/upgrades';
import { registryOf } from '../registry/catalogue';
import type { PlannedUpgrade } from '../store/planned-upgrade';
import { recordDecisions } from '../upgrades/team';
import { printNotice } from './terminal';

export interface DecisionOptions {
  approve?: string[];
  reject?: string[];
  note?: string;
}

async function isNamed({ upgrade }: PlannedUpgrade, text: string): Promise<boolean> {
  const { normalise } = (await registryOf(upgrade.ecosystem)).registry;
  const suffix = `@${upgrade.new ?? upgrade.old}`;
  const name = text.endsWith(suffix) ? text.slice(0, -suffix.length) : text;
  return name === upgrade.name || normalise(name) === upgrade.name;
}

/** By the row's place in the queue. A name that is in no row is an error, before anything is fetched or written. */
export async function decisionsOf(rows: PlannedUpgrade[], options: DecisionOptions): Promise<Map<number, Verdict>> {
  const decisions = new Map<number, Verdict>();
  const wanted = [
    ['approved', options.approve ?? []],
    ['rejected', options.reject ?? []],
  ] as const;
  for (const [decision, names] of wanted) {
    for (const name of names) {
      const matches = await Promise.all(rows.map((row) => isNamed(row, name)));
      if (!matches.includes(true)) throw new TareError(`${name} is not among the upgrades, so nothing was recorded`);
      for (const id of [...rows.keys()].filter((each) => matches[each])) {
        if ((decisions.get(id)?.decision ?? decision) !== decision)
          throw new TareError(`${name} cannot be both approved and rejected`);
        decisions.set(id, { decision, note: options.note ?? '' });
      }
    }
  }
  if (decisions.size === 0 && options.note !== undefined) throw new TareError('--note needs --approve or --reject');
  return decisions;
}

export async function writeDecisions(
  path: string,
  folder: string,
  rows: PlannedUpgrade[],
  verdicts: Map<number, Verdict>,
): Promise<void> {
  const decisions = [...verdicts].map(([id, verdict]) => ({ row: rows[id]!, verdict }));
  await recordDecisions(path, decisions, folder);
  for (const { row, verdict } of decisions) {
    const { upgrade } = row;
    const isBlind = upgrade.error !== null && verdict.decision === 'approved';
    printNotice(
      `${verdict.decision} ${upgrade.name} ${versionsText(upgrade)} in ${path}${isBlind ? ', for as long as it cannot be compared' : ''}`,
    );
  }
}
