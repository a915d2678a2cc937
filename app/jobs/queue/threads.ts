import { availableParallelism } from 'node:os';
import { openPool } from '../../platform/threads/pool';
import type { QueueJobs } from './upgrades.thread';

/** Each holds two unpacked packages, and keeps a second core busy with readers of its own. */
const THREADS = Math.min(3, Math.ceil(availableParallelism() / 2));

export type RunJob = <Job extends keyof QueueJobs>(
  job: Job,
  ...args: Parameters<QueueJobs[Job]>
) => Promise<Awaited<ReturnType<QueueJobs[Job]>>>;

/** A few threads that serve a queue until `signal` aborts. */
export function startThreads(signal: AbortSignal): RunJob {
  const pool = openPool<QueueJobs>('upgrades', { size: THREADS, signal });
  return (job, ...args) => pool.run(job, args);
}
