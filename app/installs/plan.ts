// From two lockfiles to the rows of a queue. It makes no request.
import { posix, relative } from 'node:path';
import { ecosystemOf } from '../ecosystems';
import type { Locked } from '../ecosystems/lock-format';
import { type Lockfile, type LockfileInput, idOf, lockFormats, readLockfile } from './lockfile';
import type { LockfileCopy } from './lockfile-pair';
import { TareError } from '../model/errors';
import { groupedBy } from '../model/multimap';
import { SIDES, type Side, type Sides } from '../model/report';
import type { QueueTitle } from '../model/upgrades';
import { originText, sourceAddress } from '../platform/network/address';
import { registryOf } from '../registry/catalogue';
import { BY_LOCKFILE, type Consent } from '../registry/sources';
import type { PlannedUpgrade, QueuePlan } from '../platform/store/planned-upgrade';
import { shortened } from '../model/shortened';
import { listedFew, plural } from '../model/wording';
import { type Relink, brokenPeersOf, familiesOf, lockTermChanges, newChoicesOf, relinksOf } from './links';
import { newSourceFindings, rowFinding } from './lock-findings';
import { joinedReason } from './reasons';
import { type Cause, changeRow, lineChanges, maskedDiff, termRows } from './term-rows';
import { lookalikesAmong } from './lookalikes';
import { type LockChange, lockChangesOf } from './pairing';
import { type Sourced, lockedIndexOf, placerFor } from './places';
import { accountedBy, indexRow, packageRow, reusedRow } from './rows';

const MAX_PEERS = 20;

type Placer = ReturnType<typeof placerFor>;

export interface UpgradePlan extends QueuePlan {
  /** The indexes that the lockfiles give their installer, as written. They may hold credentials, so are never stored. */
  indexes: Sides<string[]>;
  /** The two lockfiles of a queue that is no project's. */
  files?: Sides<LockfileCopy>;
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

const NEW_FORMAT: Cause = {
  rule: 'format-changed',
  level: 'low',
  message: "It is in another format now, so only the packages' versions, sources and hashes were compared.",
};

/** The rows of versions that both sides lock, and that the new side uses otherwise. */
async function reusedRows(
  locks: Sides<Lockfile>,
  relinks: Relink[],
  rows: PlannedUpgrade[],
  place: Placer,
  label: string,
) {
  const shown = new Set(rows.map(({ upgrade }) => `${upgrade.name} ${upgrade.new}`));
  const [olds, moved] = [groupedBy(locks.old.packages, idOf), groupedBy(relinks, (each) => idOf(each.new))];
  const chosen = groupedBy(newChoicesOf(locks), ({ to }) => idOf(to));
  const found: PlannedUpgrade[] = [];
  for (const [id, copies] of groupedBy(locks.new.packages, idOf)) {
    const copy = copies.find(({ source }) => source.kind !== 'bundled' && source.kind !== 'workspace');
    if (!copy || shown.has(id) || !olds.has(id)) continue;

    const users = moved.get(id)?.filter((each) => each.old.name === copy.name) ?? [];
    const members = chosen.get(id)?.map(({ from }) => (from === '.' ? 'the project' : from)) ?? [];
    const names = [...new Set([...members, ...users.map((each) => `${each.from} (from ${each.old.version})`)])];
    const isPromoted =
      names.length === 0 && olds.get(id)!.every(({ dev }) => dev) && copies.some(({ dev }) => dev === false);
    if (!isPromoted && names.length === 0) continue;
    const reason = isPromoted
      ? 'It moves from development to production.'
      : `It was locked already, and now serves ${listedFew(names)} too.`;
    const row = reusedRow((await place([{ ...copy, ...joinedReason(copies) }]))[0]!, label, reason);
    found.push(isPromoted ? { ...row, isPromoted } : row);
  }
  return found;
}

/** A range that shuts a package out is a finding of the one that moved. */
function addPeerFindings(rows: PlannedUpgrade[], broken: Lockfile['peers']): void {
  const byName = groupedBy(
    rows.filter(({ upgrade }) => upgrade.new !== null),
    ({ upgrade }) => upgrade.name,
  );
  const rowOf = ({ of, name }: Lockfile['peers'][number]) => (byName.get(name) ?? byName.get(of.name))?.[0];
  for (const [row, own] of groupedBy(broken, rowOf)) {
    const wishes = [...groupedBy(own, ({ name, range }) => `${name} ${shortened(range, 60)}`)].map(
      ([range, peers]) => ({
        range,
        names: [...new Set(peers.map(({ of }) => of.name))],
      }),
    );
    const count = wishes.reduce((sum, { names }) => sum + names.length, 0);
    const told = wishes
      .slice(0, MAX_PEERS)
      .map(({ range, names }) => `${listedFew(names, MAX_PEERS)} ${names.length > 1 ? 'want' : 'wants'} ${range}`);
    const message = `${plural(count, 'peer range shuts', 'peer ranges shut')} out what the project locks: ${told.join('; ')}${wishes.length > MAX_PEERS ? '; …' : '.'}`;
    row?.upgrade.findings.push(...rowFinding('peer-range', 'medium', message));
  }
}

/** `read` is the two files, where the caller has read them already. */
export async function planUpgrades(
  inputs: Sides<LockfileInput>,
  trust: Trust = {},
  read?: Sides<Lockfile>,
): Promise<UpgradePlan> {
  const locks = read ?? { old: await readLockfile(inputs.old), new: await readLockfile(inputs.new) };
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
  const { stemOf = (name: string) => name, isPlatformBuild = () => false } = ecosystem.project ?? {};
  const olds = groupedBy(locks.old.packages, ({ name }) => stemOf(name));
  const news = groupedBy(locks.new.packages, ({ name }) => stemOf(name));
  const gone = groupedBy(
    [...olds].flatMap(([stem, copies]) => (news.has(stem) ? [] : copies)),
    ({ name }) => ecosystem.project?.lineageOf?.(name, 'old'),
  );
  /** It is not certain that the two are one package, so the new one stays an addition, and is only read against the old. */
  async function forerunnerOf({ name }: Sourced): Promise<Sourced | undefined> {
    const lineage = ecosystem!.project?.lineageOf?.(name, 'new');
    const copies = (lineage && gone.get(lineage)) || [];
    return copies.length === 1 ? (await placed.old(copies)).find(({ isConfigured }) => isConfigured) : undefined;
  }
  const lookalikesOf = lookalikesAmong(new Set(locks.old.packages.map(({ name }) => name)));
  const relinks = relinksOf(locks);
  const steps = groupedBy(
    relinks.filter((each) => each.isMember && each.old.name === each.new.name),
    (each) => stemOf(each.new.name),
  );
  const users = groupedBy(
    locks.new.links.filter(({ isMember }) => isMember),
    ({ to }) => to.name,
  );
  const families = familiesOf(locks.new, isPlatformBuild);
  const formerFamilies = familiesOf(locks.old, isPlatformBuild);

  async function rowOf(change: LockChange, own: Relink[]): Promise<PlannedUpgrade> {
    const { old: before, new: after } = change;
    const row = packageRow(change, inputs.new.label);
    row.upgrade.family = (after ? families.get(idOf(after)) : formerFamilies.get(idOf(before!))) ?? null;
    if (!after) return row;
    const chain = after.direct || !before ? [] : locks.new.chainTo(after);
    if (chain.length > 1) row.chain = chain;
    const patched = row.upgrade.findings.find(({ rule }) => rule === 'patch-changed');
    if (patched)
      patched.diff = await maskedDiff(lineChanges({ old: before?.patch?.text ?? '', new: after.patch!.text }));
    const links = users.get(after.name) ?? [];
    const aliases = new Set(links.flatMap(({ as, to }) => (to.version === after.version && as !== to.name ? as : [])));
    if (aliases.size > 0) row.upgrade.notes.push(`The project loads it as ${listedFew([...aliases])}.`);
    const moving = new Set(
      own.flatMap((each) =>
        each.old.version === before?.version && each.new.version === after.version ? `${each.from} ${each.as}` : [],
      ),
    );
    if (moving.size > 0)
      row.users = links.map(({ from, as }) => ({
        folder: posix.join(posix.dirname(inputs.new.label), from),
        as,
        takesStep: moving.has(`${from} ${as}`),
      }));
    return locks.new.namesFiles ? { ...row, namesFiles: true } : row;
  }

  const contentOf = (entries: Locked[]) => JSON.stringify(entries.map(({ dev, via, ...content }) => content));
  for (const name of [...new Set([...olds.keys(), ...news.keys()])].toSorted()) {
    const [old, next] = [olds.get(name) ?? [], news.get(name) ?? []];
    const own = steps.get(name) ?? [];
    if (contentOf(old) === contentOf(next) && own.length === 0) continue;
    const entries = { old: await placed.old(old), new: await placed.new(next) };
    const ofMembers = own.map((each) => ({ old: each.old.version, new: each.new.version }));
    for (const change of lockChangesOf(entries, ecosystem.compareVersions, expectsHashes, ofMembers)) {
      const isMoved = change.findings.some(({ rule }) => rule === 'source-changed');
      const source =
        change.new && !isMoved && (trust.base ? unconfiguredSourceOf : newSourceOf)(change.new, named, inputs.old);
      if (source) change.findings.push(...newSourceFindings(originText(source)));
      if (old.length === 0 && change.new!.source.kind === 'registry') {
        change.findings.push(...lookalikesOf(change.new!));
        change.nearest = await forerunnerOf(change.new!);
      }
      if (!(ecosystem.project?.locksOwnPackages && isInWorkspace(change))) rows.push(await rowOf(change, own));
    }
  }
  addPeerFindings(rows, brokenPeersOf(locks, registry));
  const { label } = inputs.new;
  const reused = await reusedRows(locks, relinks, rows, placed.new, label);
  const accounted = accountedBy([...rows, ...reused]);
  plan.rows = [
    ...rows,
    ...reused,
    ...(await termRows(ecosystem.id, label, lockTermChanges(locks, relinks), accounted)),
  ];
  if (locks.old.format && locks.new.format && locks.old.dialect !== locks.new.dialect) {
    const formats = SIDES.map((side) => ({ path: ['format'], value: locks[side].dialect.trim(), side }));
    plan.rows.push(await changeRow(ecosystem.id, label, NEW_FORMAT, formats));
  }
  return plan;
}
