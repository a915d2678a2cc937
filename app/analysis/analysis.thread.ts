import { constants, getPriority, setPriority } from 'node:os';
import type { Comparison } from '../engine/comparison';
import { announce, serveJobs } from '../threads/serve';
import { type Computed, type PartName, computePart } from './parts';
import { progressOf } from './progress';

export type AnalysisEvent = { name: PartName; computed: Computed } | { filesDone: number };

const PROGRESS_INTERVAL_MS = 150;

const jobs = {
  /** Announces each part as it is done. */
  async analyse(comparison: Comparison, names: PartName[]): Promise<void> {
    const ticks = setInterval(
      () => announce<AnalysisEvent>({ filesDone: progressOf(comparison).done }),
      PROGRESS_INTERVAL_MS,
    );
    await Promise.all(
      names.map(async (name) => announce<AnalysisEvent>({ name, computed: await computePart(comparison, name) })),
    );
    clearInterval(ticks);
  },
};
export type AnalysisJobs = typeof jobs;

// Lets the page run before this thread and its readers. Only Linux has a priority for each thread.
if (process.platform === 'linux') setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
serveJobs(jobs);
