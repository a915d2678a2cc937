// From one change between two lockfiles to a row of the queue.
import { ecosystemOf } from '../ecosystems';
import { strongest } from '../ecosystems/hashes';
import type { Locked } from '../ecosystems/lock-format';
import { stepBetween } from '../ecosystems/versions';
import { shownAddress } from '../model/shown-address';
import type { Upgrade } from '../model/upgrades';
import { originText, sourceAddress, storedAddress } from '../platform/network/address';
import { cacheNameFor } from '../platform/store/cache';
import type { Pin, PlannedUpgrade, QueuePlan } from '../platform/store/planned-upgrade';
import { storedName } from '../platform/store/stored-addresses';
import { newSourceFindings } from './lock-findings';
import type { LockChange } from './pairing';
import { type Sourced, concealed, withoutCredentials } from './places';

const NOT_COMPARED: Partial<Record<Locked['source']['kind'], string>> = {
  bundled: 'It is bundled inside another package, whose comparison shows it.',
  unpinned: 'It is not pinned to one version.',
};

const UNREVIEWED = { published: null, review: null, exempt: false, project: null, checks: [] };

/** Some lockfiles have an address in the place of a version. */
const versionText = (version: string) => storedAddress(withoutCredentials(version));

function pinOf({ version, pinned, hashes }: Sourced): Pin {
  const digests = new Set(hashes.map(({ algorithm, hex }) => `${algorithm}:${hex}`));
  return { version: versionText(version), source: pinned, digests: [...digests].toSorted() };
}

function kindOf({ old: before, new: after, isSameVersion }: LockChange): Upgrade['change'] {
  if (!before || !after) return before ? 'removed' : 'added';
  const isOrdered = !isSameVersion && [before, after].every(({ version }) => /^v?\d/.test(version));
  const order = isOrdered ? ecosystemOf(after.ecosystem)!.compareVersions(before.version, after.version) : 0;
  return order === 0 ? 'changed' : order < 0 ? 'upgraded' : 'downgraded';
}

/** Why there is nothing to fetch, if so. */
function obstacleOf({ new: after, findings, isSameVersion }: LockChange): Partial<Upgrade> | null {
  if (!after) return { notCompared: 'It was removed, so there is nothing to read.' };
  if (after.source.kind !== 'registry')
    return { notCompared: NOT_COMPARED[after.source.kind] ?? `It comes from ${after.where}, not from a registry.` };
  return isSameVersion && findings.every(({ level }) => level !== 'high')
    ? { notCompared: 'Its version is the same.' }
    : null;
}

export function packageRow(change: LockChange, lockfile: string): PlannedUpgrade {
  const { old: before, new: after, findings } = change;
  const { ecosystem, name, direct, dev, via } = (after ?? before)!;
  const obstacle = obstacleOf(change);
  const requestOf = ({ version, hashes, sources }: Sourced) => ({
    ecosystem,
    name,
    version: versionText(version),
    hashes: strongest(hashes),
    ...(sources && { sources }),
  });
  const keyOf = (side: Sourced | null) => {
    const hashes = side?.hashes.map(({ algorithm, hex }) => ({ algorithm, hex }));
    return cacheNameFor('locked', ecosystem, name, side?.version, side?.place, hashes);
  };
  // Where neither side's registry is known yet, the row waits for both.
  const isAlone = !obstacle && before && !before.isConfigured && (after!.isConfigured || !before.sources);
  return {
    upgrade: {
      ecosystem,
      name: storedName(withoutCredentials(name)),
      old: before && versionText(before.version),
      new: after && versionText(after.version),
      change: kindOf(change),
      step: stepBetween(ecosystemOf(ecosystem), before?.version ?? null, after?.version ?? null),
      direct,
      lockfile,
      totals: null,
      findings,
      breaking: 0,
      newlyLoaded: [],
      verified: { old: false, new: false },
      notes: isAlone
        ? [`The old side came from ${before.where} and was not fetched, so the new one is shown whole.`]
        : [],
      degraded: [],
      notCompared: null,
      error: null,
      dev,
      via,
      lockfiles: [lockfile],
      ...UNREVIEWED,
      ...obstacle,
    },
    requests: obstacle ? null : { old: before && !isAlone ? requestOf(before) : null, new: requestOf(after!) },
    sides: null,
    keys: { old: keyOf(before), new: keyOf(after) },
    indexes: cacheNameFor(after?.route?.setup.indexes.map(({ url }) => sourceAddress(url))),
    pins: { old: before && pinOf(before), new: after && pinOf(after) },
  };
}

/** The row of an index that only the new side gives its installer. It may supply any package, changed or not. */
export function indexRow(ecosystem: string, address: string, lockfile: string): PlannedUpgrade {
  const name = address.includes('://') ? originText(address) : shownAddress(address);
  const keyOf = (side: string | null) => cacheNameFor('index', ecosystem, side);
  return {
    upgrade: {
      ecosystem,
      name,
      old: null,
      new: '',
      change: 'added',
      step: null,
      direct: null,
      lockfile,
      totals: null,
      findings: newSourceFindings(name),
      breaking: 0,
      newlyLoaded: [],
      verified: { old: false, new: false },
      notes: [],
      degraded: [],
      notCompared: 'It is a source of packages, and the installer may now take any of them from it.',
      error: null,
      dev: null,
      via: null,
      lockfiles: [lockfile],
      ...UNREVIEWED,
    },
    requests: null,
    sides: null,
    keys: { old: keyOf(null), new: keyOf(address) },
    pins: { old: null, new: { version: '', source: concealed(name, address), digests: [] } },
  };
}

/** A queue that an earlier release stored has no steps. */
export function withSteps<Plan extends QueuePlan>(plan: Plan): Plan {
  for (const { upgrade } of plan.rows)
    upgrade.step ??= stepBetween(ecosystemOf(upgrade.ecosystem), upgrade.old, upgrade.new);
  return plan;
}
