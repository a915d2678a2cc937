// Threads that run one job each at a time. One that dies or overruns fails only its own job.
import { TareError } from '../../model/errors';
import { type Heap, type Jobs, type Thread, scriptOf, startThread } from './thread';

export interface PoolOptions {
  /** Threads are started as they are needed, up to this many. */
  size: number;
  /** Take the newest waiting job first. */
  newestFirst?: boolean;
  heap?: Heap;
  /** Stops the pool for good. */
  signal?: AbortSignal | undefined;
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

/** Idle threads then end, and give their memory back. A new reader spends seconds on compiling its parsers again. */
const IDLE_MS = 10_000;

export function openPool<Offered extends Jobs>(
  name: string,
  { size, newestFirst, heap, signal }: PoolOptions,
): Pool<Offered> {
  const script = scriptOf(name);
  const [idle, busy] = [[] as Thread<Offered>[], new Set<Thread<Offered>>()];
  const waiting: { start(thread: Thread<Offered>): void; fail(error: unknown): void }[] = [];
  let resting: NodeJS.Timeout | undefined;

  function stop(): void {
    for (const { fail } of waiting.splice(0)) fail(new TareError('it was stopped'));
    for (const thread of [...idle.splice(0), ...busy]) thread.stop();
    busy.clear();
  }

  function startWaiting(): void {
    clearTimeout(resting);
    while (waiting.length > 0 && busy.size < size) {
      const { start, fail } = (newestFirst ? waiting.pop() : waiting.shift())!;
      try {
        const rested = idle.pop();
        start(rested?.isAlive ? rested : startThread(script, heap));
      } catch (error) {
        fail(error);
      }
    }
    if (busy.size === 0) resting = setTimeout(stop, IDLE_MS).unref();
  }

  const run: Pool<Offered>['run'] = (job, args, { timeoutMs, onEvent } = {}) =>
    new Promise((resolve, fail) => {
      function start(thread: Thread<Offered>): void {
        busy.add(Object.assign(thread, { onEvent }));
        const deadline = timeoutMs === undefined ? undefined : setTimeout(thread.stop, timeoutMs, 'it took too long');
        const release = () => {
          clearTimeout(deadline);
          if (busy.delete(thread) && thread.isAlive) idle.push(thread);
          startWaiting();
        };
        thread
          .run(job, ...args)
          .finally(release)
          .then(resolve, fail);
      }
      if (signal?.aborted) return fail(new TareError('it was stopped'));
      waiting.push({ start, fail });
      startWaiting();
    });
  signal?.addEventListener('abort', stop, { once: true });
  return { run, stop };
}
