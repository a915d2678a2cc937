// From two lockfiles to the rows of a queue. It makes no request.
import { relative } from 'node:path';
import { ecosystemOf } from '../ecosystems';
import { type Lockfile, lockFormats, readLockfile } from '../lockfiles/read';
import { TareError } from '../model/errors';
import { groupedBy } from '../model/multimap';
import { SIDES, type Side, type Sides } from '../model/report';
import { originText, sourceAddress } from '../network/address';
import { registryOf } from '../registry/catalogue';
import type { PlannedUpgrade, QueuePlan } from '../store/planned-upgrade';
import { newSourceFindings } from './lock-findings';
import { type LockChange, lockChangesOf } from './pairing';
import { type Sourced, lockedIndexOf, placerFor } from './places';
import { indexRow, packageRow } from './rows';

export interface LockfileInput {
  label: string;
  bytes: Uint8Array;
  companion(name: string): Uint8Array | null;
  /** Where its project's configuration lies. */
  folder?: string;
}

export interface UpgradePlan extends QueuePlan {
  /** The indexes that the lockfiles give their installer, as written. They may hold credentials, so are never stored. */
  indexes: Sides<string[]>;
}

export interface Trust {
  /** Sources that the user has agreed to ask. */
  allowed?: string[];
  /** The same for the indexes that the old lockfile gives its installer. */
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

/** Cargo.lock lists a workspace's own crates among the others. */
const isOwnCrate = (change: LockChange) =>
  [change.old, change.new].every((side) => !side || (side.ecosystem === 'cargo' && side.source.kind === 'workspace'));

export async function planUpgrades(inputs: Sides<LockfileInput>, trust: Trust = {}): Promise<UpgradePlan> {
  const read = ({ label, bytes, companion }: LockfileInput) => readLockfile(label, bytes, companion);
  const locks = { old: await read(inputs.old), new: await read(inputs.new) };
  const urlsOf = (side: Side) => locks[side].indexes.filter(({ role }) => role !== 'links').map(({ url }) => url);
  const rows: PlannedUpgrade[] = [];
  const plan = {
    rows,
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
    allowed,
    folder: inputs[side].folder,
    extra: locks[side].indexes.filter(({ role }) => role === 'extra').map(({ url }) => sourceAddress(url)),
  });
  const placed = { old: placerFor(registry, surroundingsOf('old')), new: placerFor(registry, surroundingsOf('new')) };
  const expectsHashes =
    locks.old.format === locks.new.format && locks.new.packages.some(({ hashes }) => hashes.length > 0);
  const olds = groupedBy(locks.old.packages, ({ name }) => name);
  const news = groupedBy(locks.new.packages, ({ name }) => name);
  for (const name of [...new Set([...olds.keys(), ...news.keys()])].toSorted()) {
    const [old, next] = [olds.get(name) ?? [], news.get(name) ?? []];
    if (JSON.stringify(old) === JSON.stringify(next)) continue;
    const entries = { old: await placed.old(old), new: await placed.new(next) };
    for (const change of lockChangesOf(entries, ecosystem.compareVersions, expectsHashes)) {
      const isMoved = change.findings.some(({ rule }) => rule === 'source-changed');
      const source = change.new && !isMoved && newSourceOf(change.new, named, inputs.old);
      if (source) change.findings.push(...newSourceFindings(originText(source)));
      if (!isOwnCrate(change)) rows.push(packageRow(change, inputs.new.label));
    }
  }
  return plan;
}
