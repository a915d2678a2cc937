// What was computed for two sides: the events that show their tree, and the parts of their analysis.
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import type { ComparisonEvent } from '../../model/comparison-events';
import type { Sides } from '../../model/report';
import { builtPath } from '../paths';
import { gunzipSync, gzip } from '../system/zlib';
import { cachePath, markUsed, cacheNameFor, writeWhole } from './cache';
import type { KeptSide } from './kept-sides';

export interface Result {
  keys: Sides<string>;
  events: ComparisonEvent[];
}

let engine: string | undefined;

/** The engine's version is a hash of its bundles, so no change to it can go unnumbered. */
function stampOf(circumstances: unknown): string {
  return cacheNameFor((engine ??= readFileSync(builtPath('engine-version'), 'utf8')), circumstances);
}

/** `circumstances` is whatever the value depends on, beside what its name stands for and the engine. */
export async function saveStamped(name: string, circumstances: unknown, value: object): Promise<void> {
  const bytes = await promisify(gzip)(JSON.stringify({ ...value, stamp: stampOf(circumstances) }), { level: 1 });
  writeWhole(cachePath('results', name), bytes);
}

/** Null for a value that is missing, damaged, of another engine or of other circumstances. */
export function readStamped<Value>(name: string, circumstances: unknown): Value | null {
  const path = cachePath('results', name);
  try {
    const value = JSON.parse(gunzipSync(readFileSync(path)).toString()) as Value & { stamp: string };
    markUsed(path);
    return value.stamp === stampOf(circumstances) ? value : null;
  } catch {
    return null;
  }
}

/** The stored value, or else a new one, which is stored if it is `lasting`. One that cannot be stored is still given. */
export async function storedOr<Value>(
  name: string,
  circumstances: unknown,
  compute: () => Promise<{ value: Value; lasting: boolean }>,
): Promise<Value> {
  const stored = readStamped<{ value: Value }>(name, circumstances);
  if (stored) return stored.value;
  const { value, lasting } = await compute();
  if (lasting) await saveStamped(name, circumstances, { value }).catch(() => {});
  return value;
}

const shownOf = (sides: Sides<KeptSide>) =>
  [sides.old, sides.new].map(({ label, form, origin, warning }) => [label, form, origin, warning]);

export function resultName(sides: Sides<KeptSide>): string {
  return cacheNameFor(sides.old.cached, sides.new.cached);
}

export const saveResult = (sides: Sides<KeptSide>, result: Result): Promise<void> =>
  saveStamped(resultName(sides), shownOf(sides), result);

/** Null also for sides that are not in the cache. */
export function readResult(sides: Sides<KeptSide>): Result | null {
  const isCached = [sides.old, sides.new].every(({ cached, form }) => cached ?? form);
  return isCached ? readStamped<Result>(resultName(sides), shownOf(sides)) : null;
}
