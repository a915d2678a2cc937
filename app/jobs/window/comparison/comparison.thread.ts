// Holds one comparison for the window: it takes its stages in turn, and then answers the page's queries.
import { diffOf } from '../../../core/diff/pair';
import {
  type Comparison,
  degradedOf,
  isDowngrade,
  orNameCorrupt,
  pairAsBefore,
  pairSides,
} from '../../../core/comparison';
import { readSides, summariesOf, totalsOf, whileVerifying } from '../../../core/comparison';
import { breathe } from '../../../core/pacing';
import type { Snapshot } from '../../../core/snapshot';
import type { Artifact } from '../../../model/artifact';
import type { ComparisonEvent } from '../../../model/comparison-events';
import type { Queries } from '../../../model/ipc/contract';
import { awaited } from '../../../model/once';
import type { Counts, Sides } from '../../../model/report';
import { announce, serveJobs } from '../../../platform/threads/serve';
import { changedRowsOf } from './files';
import { takeProject } from './project';
import { answers } from './queries';

const ROWS_PER_EVENT = 4000;
const COUNTS_INTERVAL_MS = 100;

const emit = announce<ComparisonEvent>;
const [paired, counted] = [awaited<Comparison>(), awaited<Comparison>()];
let sides: Sides<Snapshot>;
let comparison: Comparison;

async function openToQueries(): Promise<void> {
  (await import('./analysis')).analyseAside(comparison, counted.promise);
  paired.resolve(comparison);
}

async function emitCounts(): Promise<void> {
  const counts: Counts[] = [];
  let emittedAt = performance.now();
  for (const pair of comparison.pairs) {
    await breathe();
    const { added, removed, binary } = diffOf(pair);
    counts.push({ added, removed, binary });
    if (performance.now() - emittedAt < COUNTS_INTERVAL_MS) continue;
    emit({ type: 'counts', counts: counts.splice(0) });
    emittedAt = performance.now();
  }
  emit({ type: 'counts', counts });
}

const jobs = {
  /** Unless `ordered`, two versions of one package are put in order. */
  async read(artifacts: Sides<Artifact>, ordered: boolean) {
    const read = await readSides(artifacts, (progress) => emit({ type: 'progress', progress }));
    const swapped = !ordered && isDowngrade(read);
    sides = swapped ? { old: read.new, new: read.old } : read;
    return { sides: summariesOf(sides), swapped };
  },

  async pair(): Promise<void> {
    comparison = await orNameCorrupt(sides, () => pairSides(sides));
    const total = comparison.pairs.length;
    let first = 0;
    do emit({ type: 'files', files: changedRowsOf(comparison, first, first + ROWS_PER_EVENT), total });
    while ((first += ROWS_PER_EVENT) < total);
  },

  async count(): Promise<void> {
    await openToQueries();
    await whileVerifying(comparison, emitCounts);
    const { pairs, unchanged } = comparison;
    emit({ type: 'compared', totals: totalsOf(pairs), unchanged: unchanged.length, degraded: degradedOf(comparison) });
    counted.resolve(comparison);
  },

  /** In place of those three. The events of the first time give the pairs, and a file is diffed only when it is shown. */
  async reopen(artifacts: Sides<Artifact>, events: ComparisonEvent[]): Promise<void> {
    const files = events.flatMap((event) => (event.type === 'files' ? event.files : []));
    const { degraded } = events.find((event) => event.type === 'compared')!;
    comparison = pairAsBefore(await readSides(artifacts), files, degraded);
    await openToQueries();
    counted.resolve(comparison);
  },

  keep: async () => (await import('./keep')).keepSides(comparison),
  takeProject,

  async answer(query: keyof Queries, argument: unknown): Promise<unknown> {
    // Its hashes would hold up the counts.
    const ready = await (query === 'reviewSubject' ? counted : paired).promise;
    return answers[query](argument as never, ready);
  },
};
export type ComparisonJobs = typeof jobs;

serveJobs(jobs);
