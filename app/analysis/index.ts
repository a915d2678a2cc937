// The one way to an analysis, for the window, every report and the queue.
import type { Comparison } from '../engine/comparison';
import { type Computed, type Part, type PartName, computePart } from './parts';
import { storedOr } from './stored';

export interface AnalysisOptions {
  /** Take the parts from the cache, and put new ones there. */
  stored: boolean;
  /** Gets a part that is not stored. */
  compute(comparison: Comparison, name: PartName): Promise<Computed>;
}

/** Gives a part by its name. Each is computed when it is first asked for. */
export type Analysis = <Name extends PartName>(name: Name) => Promise<Part<Name>>;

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
    const parts = new Map<PartName, Promise<unknown>>();
    const get = async (name: PartName) =>
      stored ? storedOr(comparison, name, () => compute(comparison, name)) : (await compute(comparison, name)).value;
    analyses.set(comparison, (name) => (parts.get(name) ?? parts.set(name, get(name)).get(name)) as never);
  }
  return analyses.get(comparison)!;
}
