// From two lockfiles to the rows of a queue. It makes no request.
import { relative } from 'node:path';
import { ecosystemOf } from '../ecosystems';
import type { Locked } from '../ecosystems/lock-format';
import { type Lockfile, type LockfileInput, lockFormats, readLockfile } from './lockfile';
import { TareError } from '../model/errors';
import { groupedBy } from '../model/multimap';
import { SIDES, type Side, type Sides } from '../model/report';
import type { QueueTitle } from '../model/upgrades';
import { originText, sourceAddress } from '../platform/network/address';
import { registryOf } from '../registry/catalogue';
import { BY_LOCKFILE, type Consent } from '../registry/sources';
import type { PlannedUpgrade, QueuePlan } from '../platform/store/planned-upgrade';
import { newSourceFindings } from './lock-findings';
import { lookalikesAmong } from './lookalikes';
import { type LockChange, lockChangesOf } from './pairing';
import { type Sourced, lockedIndexOf, placerFor } from './places';
import { indexRow, packageRow } from './rows';

export interface UpgradePlan extends QueuePlan {
  /** The indexes that the lockfiles give their installer, as written. They may hold credentials, so are never stored. */
  indexes: Sides<string[]>;
}

export type TitledPlan = UpgradePlan & { title: QueueTitle };

export interface Trust extends Consent {
  /** Whether the indexes that the old lockfile gives its installer may be asked. */
  trustsOld?: boolean;
}

async function ecosystemOfBoth(inputs: Sides<LockfileInput>, locks: Sides<Lockfile>) {
  const formats = await lockFormats();
  const [from, to] = SIDES.map((side) =>
    ecosystemOf(formats.find(({ fileName }) => fileName === locks[side].format)?.ecosystem ?? null),
  );
  if (from && to && from !== to)
    throw new TareError(
      `${inputs.old.label} locks ${from.title} packages and ${inputs.new.label} locks ${to.title} packages; choose two lockfiles of one ecosystem`,
    );
  return from ?? to;
}

/** The address of a package's source, if that is none of the user's own and the old side does not name it. */
function newSourceOf({ sources, route }: Sourced, named: Set<string | null>, old: LockfileInput): string | undefined {
  if (!sources || !route) return undefined;
  if (sources.locked !== null) return route.isProjects && !named.has(sources.locked) ? sources.locked : undefined;
  // The lockfile names no source, so a file beside it did.
  const oldText = (path: string) => {
    try {
      return new TextDecoder().decode(old.companion(relative(sources.folder ?? '', path)) ?? undefined);
    } catch {
      // It lies above the repository, so both sides share it.
      return null;
    }
  };
  return route.foreign.find(
    ({ url, reason }) =>
      !named.has(sourceAddress(url)) && oldText(reason)?.includes(URL.parse(url)?.host ?? url) === false,
  )?.url;
}

/** The same where the configuration comes from a base commit, so that all of it is the old side's. */
function unconfiguredSourceOf({ sources, route }: Sourced, named: Set<string | null>): string | undefined {
  const isUnconfigured = route?.foreign.some(({ reason }) => reason === BY_LOCKFILE);
  return sources?.locked && isUnconfigured && !named.has(sources.locked) ? sources.locked : undefined;
}

const isInWorkspace = (change: LockChange) =>
  [change.old, change.new].every((side) => !side || side.source.kind === 'workspace');

export async function planUpgrades(inputs: Sides<LockfileInput>, trust: Trust = {}): Promise<UpgradePlan> {
  const locks = { old: await readLockfile(inputs.old), new: await readLockfile(inputs.new) };
  const urlsOf = (side: Side) => locks[side].indexes.filter(({ role }) => role !== 'links').map(({ url }) => url);
  const rows: PlannedUpgrade[] = [];
  const plan = {
    rows,
    lockfiles: [...new Set([inputs.old.label, inputs.new.label])],
    unread: [],
    problems: SIDES.flatMap((side) =>
      locks[side].gaps
        .filter((gap) => side === 'new' || !locks.new.gaps.includes(gap))
        .map((gap) => `${inputs[side].label}: ${gap}`),
    ),
    indexes: { old: urlsOf('old'), new: urlsOf('new') },
  };
  const ecosystem = await ecosystemOfBoth(inputs, locks);
  if (!ecosystem) return plan;

  const { registry } = await registryOf(ecosystem.id);
  const addressesOf = (side: Side) => locks[side].indexes.map(({ url }) => sourceAddress(url));
  const named = new Set([...addressesOf('old'), ...locks.old.packages.map(lockedIndexOf)]);
  for (const address of addressesOf('new')) {
    const isPublic = URL.canParse(address) && (await registry.isPublic(new URL(address)));
    if (!isPublic && !named.has(address)) rows.push(indexRow(ecosystem.id, address, inputs.new.label));
    named.add(address);
  }

  const allowed = [...(trust.allowed ?? []), ...(trust.trustsOld ? plan.indexes.old : [])];
  const surroundingsOf = (side: Side) => ({
    consent: { allowed, base: trust.base },
    folder: inputs[side].folder,
    extra: locks[side].indexes.filter(({ role }) => role === 'extra').map(({ url }) => sourceAddress(url)),
  });
  const placed = { old: placerFor(registry, surroundingsOf('old')), new: placerFor(registry, surroundingsOf('new')) };
  const expectsHashes =
    locks.old.format === locks.new.format && locks.new.packages.some(({ hashes }) => hashes.length > 0);
  const olds = groupedBy(locks.old.packages, ({ name }) => name);
  const news = groupedBy(locks.new.packages, ({ name }) => name);
  const lookalikesOf = lookalikesAmong(olds.keys());
  const contentOf = (entries: Locked[]) => JSON.stringify(entries.map(({ dev, via, ...content }) => content));
  for (const name of [...new Set([...olds.keys(), ...news.keys()])].toSorted()) {
    const [old, next] = [olds.get(name) ?? [], news.get(name) ?? []];
    if (contentOf(old) === contentOf(next)) continue;
    const entries = { old: await placed.old(old), new: await placed.new(next) };
    for (const change of lockChangesOf(entries, ecosystem.compareVersions, expectsHashes)) {
      const isMoved = change.findings.some(({ rule }) => rule === 'source-changed');
      const source =
        change.new && !isMoved && (trust.base ? unconfiguredSourceOf : newSourceOf)(change.new, named, inputs.old);
      if (source) change.findings.push(...newSourceFindings(originText(source)));
      if (old.length === 0 && change.new!.source.kind === 'registry')
        change.findings.push(...lookalikesOf(change.new!));
      if (!(ecosystem.project?.locksOwnPackages && isInWorkspace(change)))
        rows.push(packageRow(change, inputs.new.label));
    }
  }
  return plan;
}
