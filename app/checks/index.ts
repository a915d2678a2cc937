// The one way to an analysis, for the window, every report and the queue.
import type { Comparison } from '../core/comparison';
import { keyOfSnapshot } from '../core/snapshot';
import { onceEach, oncePer } from '../model/once';
import { SIDES } from '../model/report';
import { cacheNameFor } from '../platform/store/cache';
import { storedOr } from '../platform/store/results';
import { manifestsOf } from './manifest';
import { type Computed, type Part, type PartName, computePart } from './parts';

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

export interface AnalysisOptions {
  /** Take the parts from the cache, and put new ones there. */
  stored: boolean;
  /** Gets a part that is not stored. */
  compute(comparison: Comparison, name: PartName): Promise<Computed>;
}

/** Gives a part by its name. Each is computed when it is first asked for. */
export type Analysis = <Name extends PartName>(name: Name) => Promise<Part<Name>>;

export const handedOutlines = new WeakMap<Comparison, Uint8Array>();
const analyses = new WeakMap<Comparison, Analysis>();

/**
 * Only the first call for a comparison takes options. By default it is analysed on this thread, and stored if a side
 * comes from the cache: comparing two local files leaves nothing behind.
 */
export function analyse(comparison: Comparison, options: Partial<AnalysisOptions> = {}): Analysis {
  if (!analyses.has(comparison)) {
    const {
      stored = Boolean(comparison.old.artifact.cached ?? comparison.new.artifact.cached),
      compute = computePart,
    } = options;
    const computed = async (name: PartName) => {
      const part = await compute(comparison, name);
      if (part.outlines) handedOutlines.set(comparison, part.outlines);
      return part;
    };
    const get = async (name: PartName) =>
      stored
        ? storedOr(cacheNameFor(name, keysOf(comparison)), await circumstancesOf(comparison), () => computed(name))
        : (await computed(name)).value;
    analyses.set(comparison, onceEach(get) as Analysis);
  }
  return analyses.get(comparison)!;
}
