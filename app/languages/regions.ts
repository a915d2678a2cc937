import type { Extent } from './positions';

/** What a stretch of a program can be that does nothing when the package is used. */
export const REGION_ROLES = ['types', 'tests', 'docs'] as const;
export type RegionRole = (typeof REGION_ROLES)[number];

export interface Region extends Extent {
  role: RegionRole;
}

/** For each region that lies in no other, in order: its start, its end and the index of its role. */
export type PackedRegions = Int32Array;

export function packRegions(regions: readonly Region[]): PackedRegions {
  const rows: number[] = [];
  let covered = 0;
  for (const { start, end, role } of regions.toSorted((a, b) => a.start - b.start || b.end - a.end))
    if (start >= covered) rows.push(start, (covered = end), REGION_ROLES.indexOf(role));
  return new Int32Array(rows);
}

export function regionRoleAt(rows: PackedRegions, at: number): RegionRole | undefined {
  let [low, high] = [0, rows.length / 3];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rows[middle * 3 + 1]! <= at) low = middle + 1;
    else high = middle;
  }
  return rows[low * 3]! <= at ? REGION_ROLES[rows[low * 3 + 2]!] : undefined;
}

/** For each character of a text: 0, or one more than the index of its region's role. */
export function unpackRegions(rows: PackedRegions, length: number): Uint8Array {
  const marks = new Uint8Array(length);
  for (let row = 0; row < rows.length; row += 3) marks.fill(rows[row + 2]! + 1, rows[row], rows[row + 1]);
  return marks;
}
