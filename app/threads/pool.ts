import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import workerpool from 'workerpool';
import { TareError, causeOf } from '../model/errors';
import { type Outcome, valueOf } from '../model/ipc/outcome';
import { builtPath } from '../runtime/paths';
import { type ThreadGate, openGate } from '../runtime/thread-gate';
import { openPools } from './open-pools';

/** What a `NAME.thread.ts` offers, by name. Arguments and results are plain data. */
export type Jobs = Record<string, (...args: never[]) => unknown>;

export interface PoolOptions {
  /** Threads are started as they are needed, up to this many. */
  size: number;
  /** Take the newest waiting job first. */
  newestFirst?: boolean;
  /** In megabytes. A thread that needs more ends, and fails its job. */
  heap?: { young: number; old: number; stack: number };
}

export interface JobOptions<Event> {
  timeoutMs?: number;
  /** Hears what the job passes to `announce`. */
  onEvent?(event: Event): void;
}

export interface Pool<Offered extends Jobs> {
  run<Name extends keyof Offered & string, Event = never>(
    job: Name,
    args: Parameters<Offered[Name]>,
    options?: JobOptions<Event>,
  ): Promise<Awaited<ReturnType<Offered[Name]>>>;
  /** Ends the threads, which fails the jobs that are not done. A later job starts new ones. */
  stop(): void;
}

function endOf(error: unknown): string {
  if (error instanceof workerpool.Promise.TimeoutError) return 'it took too long';
  if (!(error instanceof workerpool.TerminateError)) return 'it was stopped';
  return `it stopped unexpectedly: ${error.cause ? causeOf(error.cause) : 'its thread ended'}`;
}

/** Idle threads then end, and give their memory back. */
const IDLE_MS = 2000;

/**
 * Threads that run the jobs of `NAME.thread.ts`, one job each at a time. One that dies or overruns fails only its own job.
 * `name` may also be a built script's whole path.
 */
export function openPool<Offered extends Jobs>(name: string, { size, newestFirst, heap }: PoolOptions): Pool<Offered> {
  const script = isAbsolute(name) ? name : builtPath('node', `${name}.thread.cjs`);
  if (!existsSync(script)) throw new TareError(`${script} is missing; install Tare again`);
  const start = ({ workerData }: ThreadGate) =>
    workerpool.pool(script, {
      workerType: 'thread',
      maxWorkers: size,
      queueStrategy: newestFirst ? 'lifo' : 'fifo',
      // No job has anything to clean up, and one that overruns would not hear the request.
      workerTerminateTimeout: 1,
      workerThreadOpts: {
        workerData,
        resourceLimits: heap && {
          maxYoungGenerationSizeMb: heap.young,
          maxOldGenerationSizeMb: heap.old,
          stackSizeMb: heap.stack,
        },
      },
    });
  let pool: workerpool.Pool | undefined;
  let gate: ThreadGate | undefined;
  let running = 0;
  let idle: NodeJS.Timeout | undefined;
  function stop(): void {
    openPools.delete(stop);
    gate?.close();
    void pool?.terminate(true);
    // A pool whose threads are still ending would never start a job that it is given.
    pool = undefined;
  }
  return {
    async run(job, args, { timeoutMs, onEvent } = {}) {
      openPools.add(stop);
      clearTimeout(idle);
      running++;
      const task = (pool ??= start((gate = openGate()))).exec(job, args, { on: onEvent ?? (() => {}) });
      if (timeoutMs !== undefined) task.timeout(timeoutMs);
      const outcome = await Promise.resolve<Outcome>(task).catch((error: unknown) => {
        // When its last thread has died, workerpool starts no waiting job until it is given another. This one is its own.
        if (running > 1) pool?.exec('methods').catch(() => {});
        return { error: endOf(error) };
      });
      if (--running === 0) idle = setTimeout(stop, IDLE_MS).unref();
      return valueOf(outcome) as never;
    },
    stop,
  };
}
