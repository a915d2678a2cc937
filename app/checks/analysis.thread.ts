import { serialize } from 'node:v8';
import type { Comparison } from '../core/comparison';
import { announce, serveJobs, yieldToOtherThreads } from '../platform/threads/serve';
import { outlinesOf } from './api';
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
      names.map(async (name) => {
        const computed = await computePart(comparison, name);
        if (name === 'api') computed.outlines = serialize(outlinesOf(comparison));
        announce<AnalysisEvent>({ name, computed });
      }),
    );
    clearInterval(ticks);
  },
};
export type AnalysisJobs = typeof jobs;

// Lets the page run before this thread and its readers.
yieldToOtherThreads();
serveJobs(jobs);
