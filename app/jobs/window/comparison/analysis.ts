// An analysis can hold a thread for seconds on end, and a click must not wait for it. So it has a thread of its own.
import { readFileSync, readdirSync } from 'node:fs';
import { constants, setPriority } from 'node:os';
import { type Analysis, analyse } from '../../../checks';
import type { AnalysisEvent, AnalysisJobs } from '../../../checks/analysis.thread';
import { type Computed, PART_NAMES, failedPart } from '../../../checks/parts';
import { progressOf } from '../../../checks/progress';
import type { Comparison } from '../../../core/comparison';
import { awaited } from '../../../model/once';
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
function computeAll(comparison: Comparison) {
  lowerHelperThreads();
  const pool = openPool<AnalysisJobs>('analysis', { size: 1, heap: { young: 24, old: 4096, stack: 8 } });
  const parts = new Map(PART_NAMES.map((name) => [name, awaited<Computed>()]));
  function onEvent(event: AnalysisEvent): void {
    if ('filesDone' in event) progressOf(comparison).done = event.filesDone;
    else parts.get(event.name)!.resolve(event.computed);
  }
  pool
    .run('analyse', [comparison, PART_NAMES], { onEvent })
    .catch((error: unknown) => parts.forEach(({ resolve }, name) => resolve(failedPart(comparison, name, error))))
    .finally(pool.stop);
  return parts;
}

/** A part that is not stored waits for `counted`: computing it sooner would hold up the counts. */
export function analyseAside(comparison: Comparison, counted: Promise<unknown>): Analysis {
  let parts: ReturnType<typeof computeAll> | undefined;
  return analyse(comparison, {
    stored: true,
    compute: async (_, name) => {
      await counted;
      return (parts ??= computeAll(comparison)).get(name)!.promise;
    },
  });
}
