// From two lockfiles to the rows of a queue. It makes no request.
import { ecosystemOf } from '../ecosystems';
import type { Locked } from '../ecosystems/lock-format';
import { type Lockfile, lockFormats, readLockfile } from '../lockfiles/read';
import { TareError } from '../model/errors';
import type { Sides } from '../model/report';
import type { Upgrade } from '../model/upgrades';
import { strongest } from '../ecosystems/hashes';
import { nameFor } from '../store/cache';
import { type LockChange, lockChangesOf } from './pairing';
import { type Sourced, placed, withoutCredentials } from './places';
import type { PlannedUpgrade } from '../store/planned-upgrade';

export interface LockfileInput {
  label: string;
  bytes: Uint8Array;
  companion(name: string): Uint8Array | null;
}

const NOT_COMPARED: Partial<Record<Locked['source']['kind'], string>> = {
  bundled: 'It is bundled inside another package, whose comparison shows it.',
  unpinned: 'It is not pinned to one version.',
};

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
  if (!after.isConfigured)
    return {
      error: `it comes from ${after.where}, which is not a configured registry, so it was not fetched or looked up elsewhere`,
    };
  return isSameVersion && findings.every(({ level }) => level !== 'high')
    ? { notCompared: 'Its version is the same.' }
    : null;
}

function rowOf(change: LockChange, lockfile: string): PlannedUpgrade {
  const { old: before, new: after, findings } = change;
  const { ecosystem, name, direct } = (after ?? before)!;
  const obstacle = obstacleOf(change);
  const requestOf = (side: Sourced | null) =>
    side?.isConfigured
      ? { ecosystem, name, version: withoutCredentials(side.version), hashes: strongest(side.hashes) }
      : null;
  const keyOf = (side: Sourced | null) => nameFor('locked', ecosystem, name, side?.version, side?.place, side?.hashes);
  const isAlone = !obstacle && before && !before.isConfigured;
  return {
    upgrade: {
      ecosystem,
      name: withoutCredentials(name),
      old: before && withoutCredentials(before.version),
      new: after && withoutCredentials(after.version),
      change: kindOf(change),
      direct,
      lockfile,
      totals: null,
      findings,
      breaking: 0,
      verified: { old: false, new: false },
      notes: isAlone
        ? [`The old side came from ${before.where} and was not fetched, so the new one is shown whole.`]
        : [],
      degraded: [],
      notCompared: null,
      error: null,
      ...obstacle,
    },
    requests: obstacle ? null : { old: requestOf(before), new: requestOf(after) },
    sides: null,
    keys: { old: keyOf(before), new: keyOf(after) },
  };
}

function byName(packages: Locked[]): Map<string, Locked[]> {
  const groups = new Map<string, Locked[]>();
  for (const each of packages) groups.set(each.name, [...(groups.get(each.name) ?? []), each]);
  return groups;
}

export async function planUpgrades(inputs: Sides<LockfileInput>): Promise<PlannedUpgrade[]> {
  const read = ({ label, bytes, companion }: LockfileInput) => readLockfile(label, bytes, companion);
  const [before, after] = [await read(inputs.old), await read(inputs.new)];
  const formats = await lockFormats();
  const ecosystemIn = ({ format }: Lockfile) =>
    ecosystemOf(formats.find(({ fileName }) => fileName === format)?.ecosystem ?? null);
  const [from, to] = [ecosystemIn(before), ecosystemIn(after)];
  if (from && to && from !== to)
    throw new TareError(
      `${inputs.old.label} locks ${from.title} packages and ${inputs.new.label} locks ${to.title} packages; choose two lockfiles of one ecosystem`,
    );
  const expectsHashes = before.format === after.format && after.packages.some(({ hashes }) => hashes.length > 0);
  const [olds, news] = [byName(before.packages), byName(after.packages)];
  const rows: PlannedUpgrade[] = [];
  for (const name of [...new Set([...olds.keys(), ...news.keys()])].toSorted()) {
    const [old, next] = [olds.get(name) ?? [], news.get(name) ?? []];
    if (JSON.stringify(old) === JSON.stringify(next)) continue;
    const all = await placed([...old, ...next]);
    const entries = { old: all.slice(0, old.length), new: all.slice(old.length) };
    const changes = lockChangesOf(entries, (from ?? to)!.compareVersions, expectsHashes);
    rows.push(...changes.map((change) => rowOf(change, inputs.new.label)));
  }
  return rows;
}
