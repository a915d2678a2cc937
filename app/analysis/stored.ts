import type { Comparison } from '../engine/comparison';
import { keyOfSnapshot } from '../engine/snapshot';
import { oncePer } from '../model/once';
import { SIDES } from '../model/report';
import { cacheNameFor } from '../store/cache';
import { readStamped, saveStamped } from '../store/results';
import { manifestsOf } from './manifest';
import type { Computed, PartName } from './parts';

const keysOf = oncePer((comparison: Comparison) => SIDES.map((side) => keyOfSnapshot(comparison[side])));

/** What decides an analysis beside the two contents. A registry's record can add to a manifest. */
const circumstancesOf = oncePer(async (comparison: Comparison) => {
  const manifests = await manifestsOf(comparison);
  return SIDES.map((side) => {
    const { dependencies, hooks, installScripts, detours, problems } = manifests[side];
    return [
      comparison[side].identity,
      comparison[side].guessedRoot,
      dependencies,
      hooks,
      installScripts,
      detours,
      problems,
    ];
  });
});

export async function storedOr(
  comparison: Comparison,
  part: PartName,
  compute: () => Promise<Computed>,
): Promise<unknown> {
  const [name, circumstances] = [cacheNameFor(part, keysOf(comparison)), await circumstancesOf(comparison)];
  const stored = readStamped<Computed>(name, circumstances);
  if (stored) return stored.value;
  const { value, lasting } = await compute();
  // An analysis that cannot be stored is still shown.
  if (lasting) await saveStamped(name, circumstances, { value }).catch(() => {});
  return value;
}
