import { diffOf } from '../diff/pair';
import {
  type Comparison,
  degradedOf,
  isDowngrade,
  orNameCorrupt,
  pairSides,
  readSides,
  summariesOf,
  totalsOf,
  whileVerifying,
} from '../engine/comparison';
import { breathe } from '../engine/pacing';
import type { ComparisonEvent } from '../model/comparison-events';
import type { Counts } from '../model/report';
import { changedRowsOf } from './files';
import type { Job } from './messages';

type Emit = (event: ComparisonEvent) => void;

const ROWS_PER_EVENT = 4000;
const COUNTS_INTERVAL_MS = 100;

function emitFiles(comparison: Comparison, emit: Emit): void {
  const total = comparison.pairs.length;
  let first = 0;
  do emit({ type: 'files', files: changedRowsOf(comparison, first, first + ROWS_PER_EVENT), total });
  while ((first += ROWS_PER_EVENT) < total);
}

async function emitCounts({ pairs }: Comparison, emit: Emit): Promise<void> {
  const counts: Counts[] = [];
  let emittedAt = performance.now();
  for (const pair of pairs) {
    await breathe();
    const { added, removed, binary } = diffOf(pair);
    counts.push({ added, removed, binary });
    if (performance.now() - emittedAt < COUNTS_INTERVAL_MS) continue;
    emit({ type: 'counts', counts: counts.splice(0) });
    emittedAt = performance.now();
  }
  emit({ type: 'counts', counts });
}

/** The stages that the tree needs. */
export async function listFiles(job: Job, emit: Emit): Promise<Comparison> {
  const read = await readSides(job.artifacts, (progress) => emit({ type: 'progress', progress }));
  const swapped = !job.ordered && isDowngrade(read);
  const sides = swapped ? { old: read.new, new: read.old } : read;
  emit({ type: 'sides', sides: summariesOf(sides), swapped });
  const comparison = await orNameCorrupt(sides, () => pairSides(sides));
  emitFiles(comparison, emit);
  return comparison;
}

export async function countLines(comparison: Comparison, emit: Emit): Promise<void> {
  await whileVerifying(comparison, () => emitCounts(comparison, emit));
  const { pairs, unchanged } = comparison;
  emit({ type: 'compared', totals: totalsOf(pairs), unchanged: unchanged.length, degraded: degradedOf(comparison) });
}
