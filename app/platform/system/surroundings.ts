// What a job may know of the world outside Tare. An engine sets it for each of its jobs, and threads inherit it.
import { AsyncLocalStorage } from 'node:async_hooks';
import { workerData } from 'node:worker_threads';

export interface Surroundings {
  /** Names the data folder, the registries and the proxies. */
  env: NodeJS.ProcessEnv;
  /** Relative paths start here, and so does the search for a project's registry settings. */
  cwd: string;
  /** Ends the job. */
  signal?: AbortSignal | undefined;
}

const ofJob = new AsyncLocalStorage<Surroundings>();

/** Outside any job, such as while the window starts, they are those of the process. */
export const surroundings = (): Surroundings =>
  ofJob.getStore() ?? { env: process.env, cwd: workerData?.cwd ?? process.cwd() };

export const within = <Result>(given: Surroundings, job: () => Result): Result => ofJob.run(given, job);
