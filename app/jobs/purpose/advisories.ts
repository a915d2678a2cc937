// The advisories of one comparison, each with the lines that most likely fix it.
import { type AdvisorySource, type AtVersion, advisoriesOfUpgrade, openAdvisories } from '../../advisories';
import { soughtAmong, withPlaces } from '../../advisories/match';
import type { Lead, Sought } from '../../checks/fixes';
import { ecosystemOf } from '../../ecosystems';
import type { AdvisoryResult, FixPlace } from '../../model/advisories';
import { groupedBy } from '../../model/multimap';
import type { ReleaseNote } from '../../model/release-notes';
import { SIDES, type Side } from '../../model/report';
import { releaseArtifacts, resolveSides } from '../../registry/resolve';
import { type About, type Means, requestBeside } from './about';

/** What a registry calls a package counts for more than what its manifest claims. */
function subjectOf({ artifacts, identities }: About, side: Side): AtVersion | null {
  const [{ origin }, identity] = [artifacts[side], identities[side]];
  const { ecosystem, name, version } = origin ?? identity;
  if (ecosystem === null || name === null || version === null) return null;
  // A local file that bears the name of the published side gives no new name away.
  const published = SIDES.map((each) => artifacts[each].origin).find(
    (each) => each?.ecosystem === ecosystem && each.name === name,
  );
  return { ecosystem, name, version, registry: (origin ?? published)?.registry ?? null };
}

/** Each takes two downloads and a comparison. */
const MAX_FIXING_RELEASES = 8;

/** What the fixing releases themselves show. One that cannot be had leaves its advisories to the whole upgrade. */
async function leadsOf({ artifacts }: About, sought: Sought[], notes: ReleaseNote[], { network, run }: Means) {
  const [from, to, leads] = [artifacts.old.origin, artifacts.new.origin, new Map<string, Lead[]>()];
  if (!from || !to || from.name !== to.name) return leads;
  const order = ecosystemOf(to.ecosystem)!.compareVersions;
  const passed = sought.filter(({ fixedIn }) => fixedIn !== null && order(fixedIn, to.version) <= 0);
  for (const [version, own] of [...groupedBy(passed, ({ fixedIn }) => fixedIn!)].slice(0, MAX_FIXING_RELEASES)) {
    const file = to.ecosystem === 'pypi' && !to.file.endsWith('.whl') ? { file: 'sdist' } : {};
    const requests = { old: { ...requestBeside(to, null), ...file }, new: { ...requestBeside(to, version), ...file } };
    const step = await resolveSides(requests, { ...network, recent: true }).catch(() => null);
    if (!step) continue;
    const before = step.old.origin?.version;
    // From the cache alone, the release before may be any earlier one.
    const isNarrower =
      before !== undefined && order(before, from.version) >= 0 && (before !== from.version || version !== to.version);
    const found = isNarrower ? await run('leads', [step, own, notes]).catch(() => null) : null;
    found?.forEach((each, id) => leads.set(id, each));
    releaseArtifacts(Object.values(step));
  }
  network.signal?.throwIfAborted();
  return leads;
}

/** `place` looks for the fixes in the comparison itself. `notes` are those from outside the package. */
export async function advisoriesOf(
  about: About,
  source: AdvisorySource,
  means: Means,
  notes: ReleaseNote[],
  place: (sought: Sought[], notes: ReleaseNote[], leads: Map<string, Lead[]>) => Promise<Map<string, FixPlace[]>>,
): Promise<AdvisoryResult> {
  const sides = { old: subjectOf(about, 'old'), new: subjectOf(about, 'new') };
  if (!sides.new && (about.artifacts.new.form !== 'nothing' || !sides.old)) {
    const reason = 'The new side names no package and version.';
    return { advisories: null, check: { name: 'advisories', status: 'failed', reason } };
  }
  const found = await advisoriesOfUpgrade(openAdvisories(source, means.network), sides);
  const sought = soughtAmong(found.advisories);
  if (sought.length === 0) return withPlaces(found);
  return withPlaces(found, await place(sought, notes, await leadsOf(about, sought, notes, means)));
}
