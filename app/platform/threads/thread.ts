// The one way to call a thread. A `NAME.thread.ts` offers jobs with `serveJobs`, and several may run on it at once.
import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { Worker } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { TareError, causeOf } from '../../model/errors';
import { type Outcome, valueOf } from '../../model/ipc/outcome';
import { builtPath } from '../paths';
import { surroundings } from '../system/surroundings';
import { openGate } from '../system/thread-gate';

/** What a thread offers, by name. Arguments and results are plain data. */
export type Jobs = Record<string, (...args: never[]) => unknown>;

/** In megabytes. A thread that needs more ends, and fails its jobs. */
export interface Heap {
  young: number;
  old: number;
  stack: number;
}

export interface Thread<Offered extends Jobs, Event = never> {
  run<Name extends keyof Offered & string>(
    job: Name,
    ...args: Parameters<Offered[Name]>
  ): Promise<Awaited<ReturnType<Offered[Name]>>>;
  /** Hears what a job passes to `announce`. */
  onEvent?: ((event: Event) => void) | undefined;
  /** Hears that it has died by itself. */
  onDeath?(cause: string): void;
  isAlive: boolean;
  /** Frees all of its memory and files, and fails the jobs that are not done. */
  stop(reason?: string): void;
}

/** `name` may also be a built script's whole path. */
export function scriptOf(name: string): string {
  const script = isAbsolute(name) ? name : builtPath('node', `${name}.thread.cjs`);
  if (!existsSync(script)) throw new TareError(`${script} is missing; install Tare again`);
  return script;
}

/** A thread without a job does not keep the process alive. */
export function startThread<Offered extends Jobs, Event = never>(name: string, heap?: Heap): Thread<Offered, Event> {
  const [gate, { env, cwd }] = [openGate(), surroundings()];
  const worker = new Worker(scriptOf(name), {
    env,
    workerData: { ...gate.workerData, cwd },
    resourceLimits: heap && {
      maxYoungGenerationSizeMb: heap.young,
      maxOldGenerationSizeMb: heap.old,
      stackSizeMb: heap.stack,
    },
  });
  const calls = createBirpc<{ run(job: string, args: unknown[]): Outcome }, object>(
    { hear: (event: Event) => thread.isAlive && thread.onEvent?.(event) },
    { post: (message) => worker.postMessage(message), on: (hear) => void worker.on('message', hear), timeout: -1 },
  );
  const online = new Promise((ready) => worker.once('online', ready));
  let running = 0;
  let ending: TareError | undefined;
  const thread: Thread<Offered, Event> = {
    isAlive: true,
    async run(job, ...args) {
      if (!thread.isAlive) throw ending;
      if (running++ === 0) worker.ref();
      return valueOf(await calls.run(job, args).finally(() => --running === 0 && worker.unref())) as never;
    },
    stop(reason = 'it was stopped') {
      if (!thread.isAlive) return;
      [thread.isAlive, ending] = [false, new TareError(reason)];
      calls.$close(ending);
      gate.close();
      // Electron prints an error if a thread is ended while it sets itself up.
      void online.then(() => worker.terminate());
    },
  };
  function died(cause: string): void {
    if (!thread.isAlive) return;
    thread.stop(`it stopped unexpectedly: ${cause}`);
    thread.onDeath?.(cause);
  }
  worker.on('error', (error) => died(causeOf(error))).on('exit', () => died('its thread ended'));
  worker.unref();
  return thread;
}
