// The events of a finished comparison, so that its tree can be shown before its archives are read again.
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { gunzipSync, gzip } from 'node:zlib';
import type { ComparisonEvent } from '../model/comparison-events';
import type { Sides } from '../model/report';
import { builtPath } from '../runtime/paths';
import { cachePath, markUsed, nameFor, writeWhole } from './cache';
import type { KeptSide } from './kept-sides';

export interface Result {
  keys: Sides<string>;
  events: ComparisonEvent[];
}

let engine: string | undefined;

/** The engine's version is the hash of its bundle, so no change to it can go unnumbered. */
function stampOf(sides: Sides<KeptSide>): string {
  engine ??= nameFor(readFileSync(builtPath('node', 'worker.cjs'), 'utf8'));
  return nameFor(
    engine,
    [sides.old, sides.new].map(({ label, form, origin, warning }) => [label, form, origin, warning]),
  );
}

export function resultName(sides: Sides<KeptSide>): string {
  return nameFor(sides.old.cached, sides.new.cached);
}

export async function saveResult(sides: Sides<KeptSide>, result: Result): Promise<void> {
  const bytes = await promisify(gzip)(JSON.stringify({ ...result, stamp: stampOf(sides) }));
  writeWhole(cachePath('results', resultName(sides)), bytes);
}

/** Null for one that is missing, damaged or of another engine, and for sides that are not in the cache. */
export function readResult(sides: Sides<KeptSide>): Result | null {
  if (![sides.old, sides.new].every(({ cached, form }) => cached ?? form)) return null;
  const path = cachePath('results', resultName(sides));
  try {
    const result = JSON.parse(gunzipSync(readFileSync(path)).toString()) as Result & { stamp: string };
    markUsed(path);
    return result.stamp === stampOf(sides) ? result : null;
  } catch {
    return null;
  }
}
