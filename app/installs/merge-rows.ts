// One upgrade is one row, however many lockfiles hold it.
import { joinedReason } from './reasons';
import { groupedBy } from '../model/multimap';
import { SIDES } from '../model/report';
import { cacheNameFor } from '../platform/store/cache';
import type { Pin, PlannedUpgrade } from '../platform/store/planned-upgrade';

/** How many differing rows of one upgrade each is tried against. */
const MAX_CANDIDATES = 24;

/** One lockfile may list fewer hashes than another, or none. One that lists others may mean other bytes. */
function agree(a: Pin | null, b: Pin | null): boolean {
  const [fewer, more] = [a?.digests ?? [], b?.digests ?? []].toSorted((one, other) => one.length - other.length);
  const allowed = new Set(more);
  return fewer!.every((digest) => allowed.has(digest));
}

const hashCount = ({ pins }: PlannedUpgrade) =>
  SIDES.reduce((sum, side) => sum + (pins![side]?.digests.length ?? 0), 0);

/** The first has the most hashes, and is the one that is fetched. */
function joined(rows: PlannedUpgrade[]): PlannedUpgrade {
  const [first] = rows as [PlannedUpgrade];
  const all = rows.map(({ upgrade }) => upgrade);
  const findings = new Map(all.flatMap((each) => each.findings).map((each) => [JSON.stringify(each), each]));
  const pinOf = (side: 'old' | 'new') => {
    const digests = [...new Set(rows.flatMap(({ pins }) => pins![side]?.digests ?? []))].toSorted();
    return first.pins![side] && { ...first.pins![side], digests };
  };
  return {
    ...first,
    pins: { old: pinOf('old'), new: pinOf('new') },
    ...(first.users && { users: rows.flatMap(({ users = [] }) => users) }),
    upgrade: {
      ...first.upgrade,
      ...joinedReason(all),
      direct: all.some(({ direct }) => direct) || first.upgrade.direct,
      findings: [...findings.values()],
      lockfiles: [...new Set(all.map(({ lockfile }) => lockfile))].toSorted(),
    },
  };
}

export function mergedRows(rows: PlannedUpgrade[]): PlannedUpgrade[] {
  const upgradeOf = (row: PlannedUpgrade) => {
    const { ecosystem, name, notCompared } = row.upgrade;
    const sides = SIDES.map((side) => [row.pins![side]?.version, row.pins![side]?.source]);
    return cacheNameFor(
      ecosystem,
      name,
      notCompared,
      sides,
      row.indexes,
      row.patches,
      row.requests?.new?.name,
      row.upgrade.findings.map(({ diff }) => diff).filter(Boolean),
    );
  };
  return [...groupedBy(rows, upgradeOf).values()].flatMap((alike) => {
    const kinds: PlannedUpgrade[][] = [];
    for (const row of alike.toSorted((a, b) => hashCount(b) - hashCount(a))) {
      const isLike = ([first]: PlannedUpgrade[]) => SIDES.every((side) => agree(first!.pins![side], row.pins![side]));
      if (!kinds.slice(0, MAX_CANDIDATES).find(isLike)?.push(row)) kinds.push([row]);
    }
    return kinds.map(joined);
  });
}
