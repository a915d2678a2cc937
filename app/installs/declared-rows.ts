// The rows of what a manifest asks for and no lockfile holds. The lowest versions that it allows are compared.
import type { Declaration } from '../ecosystems/install-terms';
import { FROM_REGISTRY, type Locked } from '../ecosystems/lock-format';
import { groupedBy } from '../model/multimap';
import { SIDES, type Side, type Sides } from '../model/report';
import type { PlannedUpgrade } from '../platform/store/planned-upgrade';
import { registryOf } from '../registry/catalogue';
import type { Consent } from '../registry/sources';
import { newVersionFindings, rowFinding, sameVersionFindings } from './lock-findings';
import type { Lockfile } from './lockfile';
import { placerFor } from './places';
import { packageRow } from './rows';

export interface DeclaringManifest {
  ecosystem: string;
  path: string;
  /** Where its configuration lies. */
  folder: string;
  declarations: Sides<Declaration[]>;
  /** The lockfile that serves it on each side. */
  locks: Sides<Lockfile | null>;
}

const keyOf = ({ name, range, source }: Declaration) => JSON.stringify([name, source?.url ?? range]);

function lockedOf(ecosystem: string, { name, range, lowest, dev, source }: Declaration): Locked {
  const place = source ?? (lowest ? FROM_REGISTRY : { kind: 'unpinned' as const, url: null });
  const version = source ? '' : (lowest ?? range);
  return { ecosystem, name, version, direct: true, dev, via: [name], hashes: [], source: place };
}

/**
 * `isOwn` tells the project's own packages. Any manifest can claim a name, so only the base's are left out.
 * `hasRow` tells those that a lockfile's row already shows from outside the registry.
 */
export async function declaredRows(
  { ecosystem, path, folder, declarations, locks }: DeclaringManifest,
  {
    isOwn,
    hasRow,
    consent,
  }: { isOwn(name: string, side: Side): boolean; hasRow(name: string): boolean; consent: Consent },
): Promise<PlannedUpgrade[]> {
  const { registry } = await registryOf(ecosystem);
  const place = placerFor(registry, { consent, folder });
  const [oldCopies, newCopies] = SIDES.map((side) => groupedBy(locks[side]?.packages ?? [], ({ name }) => name));
  const copies = { old: oldCopies!, new: newCopies! };
  const isLocked = (side: Side, { name, range, lowest, source, locked }: Declaration) => {
    if (!locks[side] || locked === 'never') return false;
    const all = copies[side].get(name) ?? [];
    if (source) return all.some((each) => each.source.kind !== 'registry');
    if (all.length === 0) return locked === 'maybe' && side === 'old';
    const allows = (each: Locked) => each.source.kind !== 'registry' || registry.satisfies(each.version, range);
    // A tag says nothing about the version.
    return (!lowest && !/^[<!]/.test(range)) || all.some(allows);
  };
  const olds = groupedBy(declarations.old, ({ name }) => name);
  const news = groupedBy(declarations.new, ({ name }) => name);
  const rows: PlannedUpgrade[] = [];

  async function add(before: Declaration | undefined, after: Declaration | undefined): Promise<void> {
    const was =
      before && isLocked('old', before) ? copies.old.get(before.name)?.find(({ direct }) => direct) : undefined;
    let sides = [was ?? (before && lockedOf(ecosystem, before)), after && lockedOf(ecosystem, after)];
    // With the same lowest version, only the ranges tell the two apart.
    if (before && after && !after.source && sides[0]!.version === sides[1]!.version)
      sides = [before, after].map((each) => lockedOf(ecosystem, { ...each, lowest: undefined }));
    const [old = null, next = null] = await Promise.all(sides.map(async (each) => each && (await place([each]))[0]));
    const isSameVersion = Boolean(old && next && old.version === next.version);
    const findings = !next
      ? []
      : isSameVersion
        ? sameVersionFindings(old!, next, false)
        : newVersionFindings(old, next);
    if (after && locks.new && !after.locked && !isOwn(after.name, 'new'))
      findings.push(...rowFinding('not-locked', 'high', `${path} asks for it, and the lockfile does not hold it.`));
    const row = packageRow({ old, new: next, findings, isSameVersion }, path);
    for (const [side, declared] of [['old', was ? undefined : before] as const, ['new', after] as const]) {
      const request = row.requests?.[side];
      if (request && declared) Object.assign(request, { version: declared.range, lowest: true });
    }
    if (row.requests)
      row.upgrade.notes.push('It is the lowest version that the manifest allows. Nothing that it brings is locked.');
    rows.push(row);
  }

  for (const [name, own] of news) {
    const earlier = olds.get(name) ?? [];
    const [oldKeys, newKeys] = [new Set(earlier.map(keyOf)), new Set(own.map(keyOf))];
    const replaced = earlier.filter((each) => !newKeys.has(keyOf(each)));
    for (const after of new Map(own.map((each) => [keyOf(each), each])).values()) {
      const isNew = !oldKeys.has(keyOf(after));
      const isMoved = after.source !== undefined && isNew && (replaced.length > 0 || after.source.kind !== 'path');
      const isLost = !isNew && locks.new && !after.locked && isLocked('old', after);
      const isOpen = isMoved ? !hasRow(name) : (isNew || isLost) && !isLocked('new', after) && !isOwn(name, 'old');
      if (isOpen) await add(isNew ? (replaced.shift() ?? earlier[0]) : undefined, after);
    }
  }
  for (const [name, [before]] of olds)
    if (!news.has(name) && !isLocked('old', before!) && !isOwn(name, 'old')) await add(before, undefined);
  return rows;
}
