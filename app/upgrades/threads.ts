import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { causeOf } from '../model/errors';
import { type Outcome, valueOf } from '../model/ipc/outcome';
import { MIB } from '../model/limits';
import { builtPath } from '../runtime/paths';
import type { Jobs } from './jobs';

/** Each holds two unpacked packages, and starts parser threads of its own for a large one. */
const MAX_THREADS = 3;
/** WebAssembly memory never shrinks, so a thread that has read more than this at once is replaced. */
const RETIRING_BYTES = 16 * MIB;

export type RunJob = <Job extends keyof Jobs>(
  job: Job,
  ...args: Parameters<Jobs[Job]>
) => Promise<Awaited<ReturnType<Jobs[Job]>>>;

interface Task {
  message: unknown;
  settle(outcome: Outcome): void;
}

/** A few threads that live until `signal` aborts, so that parsers load once. One that dies fails only its own job. */
export function startThreads(signal: AbortSignal, script = builtPath('node', 'upgrades.thread.cjs')): RunJob {
  const size = Math.min(MAX_THREADS, availableParallelism());
  const waiting: Task[] = [];
  const threads = new Map<Worker, Task | null>();

  function finish(thread: Worker, outcome: Outcome, retire: boolean): void {
    if (!threads.has(thread)) return;
    threads.get(thread)?.settle(outcome);
    threads.set(thread, null);
    if (retire && threads.delete(thread)) void thread.terminate();
    dispatch();
  }

  function startThread(): Worker {
    const thread = new Worker(script);
    const died = (cause: string) => finish(thread, { error: `its analysis stopped unexpectedly: ${cause}` }, true);
    thread.on('message', (outcome: Outcome<{ unpackedBytes?: number }>) =>
      finish(thread, outcome, 'error' in outcome || (outcome.value.unpackedBytes ?? 0) > RETIRING_BYTES),
    );
    thread.on('error', (error) => died(causeOf(error)));
    thread.on('exit', () => died('its thread ended'));
    return thread;
  }

  function dispatch(): void {
    if (signal.aborted) for (const task of waiting.splice(0)) task.settle({ error: 'it was stopped' });
    while (waiting.length > 0) {
      const thread = [...threads].find(([, task]) => !task)?.[0] ?? (threads.size < size && startThread());
      if (!thread) return;
      const task = waiting.shift()!;
      threads.set(thread, task);
      thread.postMessage(task.message);
    }
  }

  signal.addEventListener('abort', () =>
    threads.forEach((_, thread) => finish(thread, { error: 'it was stopped' }, true)),
  );
  return async (job, ...args) => {
    const outcome = await new Promise<Outcome>((settle) => {
      waiting.push({ message: { job, args }, settle });
      dispatch();
    });
    return valueOf(outcome) as never;
  };
}
