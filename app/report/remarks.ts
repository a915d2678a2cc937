import type { Pair } from '../diff/pair';
import { type Comparison, degradedOf } from '../engine/comparison';
import { SIDES } from '../model/report';

const about = (path: string | null) => (path === null ? '' : `${path}: `);

/** One line for each odd entry, each thing left out and each degraded result. */
export function remarksOf(comparison: Comparison, pairs: Pair[]): string[] {
  return [
    ...SIDES.flatMap((side) => [
      ...comparison[side].oddities.map((oddity) => `warning (${side}): ${about(oddity.path)}${oddity.message}`),
      ...comparison[side].archive.notes.map((note) => `note (${side}): ${note}`),
    ]),
    ...degradedOf(comparison, pairs).map(({ path, reason }) => `note: ${about(path)}${reason}`),
  ];
}
