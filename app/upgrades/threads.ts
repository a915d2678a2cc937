import { availableParallelism } from 'node:os';
import { TareError } from '../model/errors';
import { openPool } from '../threads/pool';
import type { QueueJobs } from './jobs';

/** Each holds two unpacked packages, and has readers of its own. */
const MAX_THREADS = 3;

export type RunJob = <Job extends keyof QueueJobs>(
  job: Job,
  ...args: Parameters<QueueJobs[Job]>
) => Promise<Awaited<ReturnType<QueueJobs[Job]>>>;

/** A few threads that serve a queue until `signal` aborts. */
export function startThreads(signal: AbortSignal): RunJob {
  const pool = openPool<QueueJobs>('upgrades', { size: Math.min(MAX_THREADS, availableParallelism()) });
  signal.addEventListener('abort', pool.stop);
  return async (job, ...args) => {
    if (signal.aborted) throw new TareError('it was stopped');
    return pool.run(job, args) as never;
  };
}
