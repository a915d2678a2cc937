import workerpool from 'workerpool';
import { outcomeOf } from '../model/ipc/outcome';
import type { Jobs } from './pool';

/** Makes this thread answer a pool. Each `NAME.thread.ts` calls it once. */
export function serveJobs(jobs: Jobs): void {
  const answering = Object.entries(jobs).map(([name, job]) => [
    name,
    (...args: never[]) => outcomeOf(() => job(...args)),
  ]);
  workerpool.worker(Object.fromEntries(answering));
}

/** Tells the caller of the running job something before its result. */
export function announce<Event>(event: Event): void {
  workerpool.workerEmit(event);
}
