// The advisories of a queue's rows.
import { type AdvisoriesOf, type AtVersion, advisoriesOfUpgrade } from '../../advisories';
import { type CluedResult, withPlaces } from '../../advisories/match';
import { type FixPlace, withAdvisories } from '../../model/advisories';
import type { Side } from '../../model/report';
import type { PlannedUpgrade } from '../../platform/store/planned-upgrade';

function sideOf({ upgrade, requests, unfetched }: PlannedUpgrade, side: Side): AtVersion | null {
  const { ecosystem, name, [side]: version } = upgrade;
  if (version === null) return null;
  const request = requests?.[side] ?? unfetched?.[side];
  if (!request) return { ecosystem, name, version, registry: null };
  const { sources, lowest } = request;
  return { ecosystem, name: request.name, sources, version: lowest ? version : request.version! };
}

export const advisoriesOfRow = (row: PlannedUpgrade, of: AdvisoriesOf): Promise<CluedResult> =>
  advisoriesOfUpgrade(of, { old: sideOf(row, 'old'), new: sideOf(row, 'new') });

/** They were never looked up, or their look-up did not end. */
export const lacksAdvisories = ({ upgrade }: PlannedUpgrade) =>
  !upgrade.checks.some(({ name, status }) => name === 'advisories' && (status === 'done' || status === 'not-offered'));

/** `places` are by the id of an advisory. */
export function withRowAdvisories(
  row: PlannedUpgrade,
  found: CluedResult,
  places?: ReadonlyMap<string, FixPlace[]>,
): PlannedUpgrade {
  return { ...row, upgrade: withAdvisories(row.upgrade, withPlaces(found, places)) };
}
