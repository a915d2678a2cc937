// From one change between two lockfiles to a row of the queue.
import { ecosystemOf } from '../ecosystems';
import { strongest } from '../ecosystems/hashes';
import type { Locked } from '../ecosystems/lock-format';
import { stepBetween } from '../ecosystems/versions';
import { shownAddress } from '../model/shown-address';
import type { TermKind } from '../ecosystems/install-terms';
import { groupedBy } from '../model/multimap';
import { type Sides, bySide } from '../model/report';
import type { QueueFinding, Upgrade } from '../model/upgrades';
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

const UNREVIEWED = {
  comparedWith: null,
  family: null,
  published: null,
  review: null,
  exempt: false,
  project: null,
  advisories: null,
  checks: [],
};

/** Some lockfiles have an address in the place of a version. */
const versionText = (version: string) => storedAddress(withoutCredentials(version));

/** A patch is a part of what is approved where it is not the one that the other side has. */
function pinOf({ version, pinned, hashes, patch }: Sourced, other: Sourced | null): Pin {
  const digests = new Set(hashes.map(({ algorithm, hex }) => `${algorithm}:${hex}`));
  if (patch && patch.text !== other?.patch?.text) digests.add(`patch:${cacheNameFor(patch.text)}`);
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

/** `platform` chooses among the files of a version that is locked for several. */
export function requestFor(
  { ecosystem, name, version, hashes, sources, source, platforms }: Sourced,
  platform?: string,
) {
  return {
    ecosystem,
    name,
    version: versionText(version),
    ...(source.kind === 'registry' && source.actual),
    ...(platforms && { file: platforms.find((each) => each === platform) ?? platforms[0]! }),
    hashes: strongest(hashes),
    ...(sources && { sources }),
  };
}

export function packageRow(change: LockChange, lockfile: string): PlannedUpgrade {
  const { old: before, new: after, findings } = change;
  const nearest = after?.source.kind === 'registry' ? change.nearest : undefined;
  const { ecosystem, name, direct, dev, via } = (after ?? before)!;
  const obstacle = obstacleOf(change);
  // Most gems run on a Linux server, and a platform's build has what the plain gem only compiles.
  const platform = after?.platforms?.find((each) => each.startsWith('x86_64-linux')) ?? after?.platforms?.[0];
  const start = before ?? nearest;
  const requestOf = (side: Sourced) => requestFor(side, platform);
  const keyOf = (side: Sourced | null) => {
    const hashes = side?.hashes.map(({ algorithm, hex }) => ({ algorithm, hex }));
    return cacheNameFor(
      'locked',
      ecosystem,
      name,
      side?.version,
      side?.place,
      hashes,
      ...(side?.patch ? [side.patch.text] : []),
    );
  };
  // Where neither side's registry is known yet, the row waits for both.
  const isAlone = !obstacle && before && !before.isConfigured && (after!.isConfigured || !before.sources);
  const requests = obstacle ? null : { old: start && !isAlone ? requestOf(start) : null, new: requestOf(after!) };
  const unfetched = bySide(change, (side, which) =>
    side?.source.kind === 'registry' && !requests?.[which] ? requestOf(side) : null,
  );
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
        : before && after && before.name !== name
          ? [`It takes the place of ${before.name}.`]
          : nearest && nearest.name !== name
            ? [`It is compared with ${nearest.name}, which is removed and may be its earlier name.`]
            : [],
      degraded: [],
      notCompared: null,
      error: null,
      dev,
      via,
      lockfiles: [lockfile],
      ...UNREVIEWED,
      comparedWith: nearest ? versionText(nearest.version) : null,
      ...obstacle,
    },
    requests,
    ...((unfetched.old ?? unfetched.new) && { unfetched }),
    sides: null,
    keys: { old: keyOf(before), new: keyOf(after) },
    indexes: cacheNameFor(after?.route?.setup.indexes.map(({ url }) => sourceAddress(url))),
    pins: { old: before && pinOf(before, before), new: after && pinOf(after, before) },
    ...((start?.patch ?? after?.patch) && { patches: { old: start?.patch ?? null, new: after?.patch ?? null } }),
  };
}

/** A row with nothing to fetch, and no version. */
function bareRow(
  fields: Pick<Upgrade, 'ecosystem' | 'name' | 'lockfile' | 'old' | 'change' | 'findings' | 'notCompared'>,
): Upgrade {
  return {
    ...fields,
    new: '',
    step: null,
    direct: null,
    totals: null,
    breaking: 0,
    newlyLoaded: [],
    verified: { old: false, new: false },
    notes: [],
    degraded: [],
    error: null,
    dev: null,
    via: null,
    lockfiles: [fields.lockfile],
    ...UNREVIEWED,
  };
}

/** The row of an index that only the new side gives its installer. It may supply any package, changed or not. */
export function indexRow(ecosystem: string, address: string, lockfile: string): PlannedUpgrade {
  const name = address.includes('://') ? originText(address) : shownAddress(address);
  const keyOf = (side: string | null) => cacheNameFor('index', ecosystem, side);
  const notCompared = 'It is a source of packages, and the installer may now take any of them from it.';
  return {
    upgrade: bareRow({
      ecosystem,
      name,
      lockfile,
      old: null,
      change: 'added',
      findings: newSourceFindings(name),
      notCompared,
    }),
    requests: null,
    sides: null,
    keys: { old: keyOf(null), new: keyOf(address) },
    pins: { old: null, new: { version: '', source: concealed(name, address), digests: [] } },
  };
}

/** The row of a change in one of the project's files. A verdict on it holds for that very change. */
export function fileRow(
  ecosystem: string,
  path: string,
  finding: QueueFinding,
  digests: Sides<string>,
): PlannedUpgrade {
  const notCompared = "It is a change in the project's own files.";
  const whole = cacheNameFor(digests.old, digests.new);
  const pinOf = (digest: string) => ({ version: '', source: finding.rule, digests: [`sha256:${digest}`] });
  return {
    upgrade: bareRow({
      ecosystem,
      name: path,
      lockfile: path,
      old: '',
      change: 'changed',
      findings: [finding],
      notCompared,
    }),
    requests: null,
    sides: null,
    keys: { old: cacheNameFor('file', path, digests.old), new: cacheNameFor('file', path, whole) },
    pins: { old: pinOf(digests.old), new: pinOf(whole) },
  };
}

/** A version that was locked before, and is now used otherwise. */
export function reusedRow(copy: Sourced, lockfile: string, notCompared: string): PlannedUpgrade {
  const row = packageRow({ old: copy, new: copy, findings: [], isSameVersion: true }, lockfile);
  const keys = { old: cacheNameFor(row.keys.old, notCompared), new: row.keys.new };
  return { ...row, keys, upgrade: { ...row.upgrade, notCompared } };
}

/** What the packages' own rows account for. */
export interface Accounted {
  has(name: string, kind: TermKind | undefined): boolean;
  /** The hosts of the sources that have a row. */
  hosts: string[];
}

export function accountedBy(rows: PlannedUpgrade[]): Accounted {
  const byName = groupedBy(rows, ({ upgrade }) => upgrade.name);
  const sources = rows.filter(({ upgrade }) => upgrade.new === '' && upgrade.findings[0]?.rule === 'new-source');
  return {
    has: (name, kind) =>
      (byName.get(name) ?? []).some(({ upgrade, patches }) => {
        if (kind === 'patch') return patches !== undefined;
        return kind !== 'checksum' || upgrade.findings.some(({ rule }) => rule === 'hash-changed');
      }),
    hosts: sources.flatMap(({ upgrade }) => URL.parse(upgrade.name)?.host ?? []),
  };
}

/** A queue that an earlier release stored has no steps. */
export function withSteps<Plan extends QueuePlan>(plan: Plan): Plan {
  for (const { upgrade } of plan.rows)
    upgrade.step ??= stepBetween(ecosystemOf(upgrade.ecosystem), upgrade.old, upgrade.new);
  return plan;
}
