// An analysis can hold a thread for seconds on end, and a click must not wait for it. So it has a thread of its own.
import { readFileSync, readdirSync } from 'node:fs';
import { constants, setPriority } from 'node:os';
import { type Analysis, analyse } from '../../../checks';
import type { AnalysisEvent, AnalysisJobs } from '../../../checks/analysis.thread';
import { type Computed, PART_NAMES, type PartName, failedPart } from '../../../checks/parts';
import { progressOf } from '../../../checks/progress';
import type { Comparison } from '../../../core/comparison';
import { openPool } from '../../../platform/threads/pool';

/**
 * V8's helper threads collect and compile for the analysis, which takes about half as much time as the analysis itself. They
 * give way to the page as the analysis does. Only Linux has a priority for each thread.
 */
function lowerHelperThreads(): void {
  try {
    for (const id of process.platform === 'linux' ? readdirSync('/proc/self/task') : []) {
      if (readFileSync(`/proc/self/task/${id}/comm`, 'latin1').includes('V8Worker'))
        setPriority(Number(id), constants.priority.PRIORITY_BELOW_NORMAL);
    }
  } catch {
    // A thread has just ended, or the whole process is lower already. That costs the page a little time at most.
  }
}

/** The parts share their readings, so all are computed in one job. */
function computeAll(comparison: Comparison): Map<PartName, Promise<Computed>> {
  lowerHelperThreads();
  const pool = openPool<AnalysisJobs>('analysis', { size: 1, heap: { young: 24, old: 4096, stack: 8 } });
  const settlers = new Map<PartName, (computed: Computed) => void>();
  const parts = new Map(
    PART_NAMES.map((name) => [name, new Promise<Computed>((settle) => settlers.set(name, settle))]),
  );
  function onEvent(event: AnalysisEvent): void {
    if ('filesDone' in event) progressOf(comparison).done = event.filesDone;
    else settlers.get(event.name)!(event.computed);
  }
  pool
    .run('analyse', [comparison, PART_NAMES], { onEvent })
    .catch((error: unknown) => settlers.forEach((settle, name) => settle(failedPart(comparison, name, error))))
    .finally(pool.stop);
  return parts;
}

/** A part that is not stored waits for `counted`: computing it sooner would hold up the counts. */
export function analyseAside(comparison: Comparison, counted: Promise<unknown>): Analysis {
  let parts: Map<PartName, Promise<Computed>> | undefined;
  return analyse(comparison, {
    stored: true,
    compute: async (_, name) => {
      await counted;
      return (parts ??= computeAll(comparison)).get(name)!;
    },
  });
}
