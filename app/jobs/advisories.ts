// The advisories of one comparison.
import { type AdvisorySource, type AtVersion, advisoriesOfUpgrade, openAdvisories } from '../advisories';
import { withoutClues } from '../advisories/match';
import type { Comparison } from '../core/comparison';
import type { Snapshot } from '../core/snapshot';
import type { AdvisoryResult } from '../model/advisories';
import type { Options } from '../registry/catalogue';

/** What a registry calls a package counts for more than what its manifest claims. */
function subjectOf({ identity, artifact: { origin } }: Snapshot): AtVersion | null {
  const { ecosystem, name, version } = origin ?? identity;
  if (ecosystem === null || name === null || version === null) return null;
  // Cargo's names are looked up as their authors spelt them.
  const spelt = identity.name?.toLowerCase() === name && ecosystem === 'cargo' ? identity.name : name;
  return { ecosystem, name: spelt, version, registry: origin?.registry ?? null };
}

export async function advisoriesOfComparison(
  comparison: Comparison,
  source: AdvisorySource,
  options: Options,
): Promise<AdvisoryResult> {
  const sides = { old: subjectOf(comparison.old), new: subjectOf(comparison.new) };
  if (!sides.new) {
    const reason = 'The new side names no package and version.';
    return { advisories: null, check: { name: 'advisories', status: 'failed', reason } };
  }
  // A local file that bears the name of the published side gives no new name away.
  for (const [local, other] of [
    [sides.old, sides.new],
    [sides.new, sides.old],
  ])
    if (local && local.name === other?.name && local.ecosystem === other.ecosystem) local.registry ??= other.registry;
  const { advisories, check } = await advisoriesOfUpgrade(openAdvisories(source, options), sides);
  return { advisories: advisories && advisories.map(withoutClues), check };
}
