import { constants, getPriority, setPriority } from 'node:os';
import { parentPort } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';
import { outcomeOf } from '../../model/ipc/outcome';
import type { Jobs } from './thread';

let caller: BirpcReturn<{ hear(event: unknown): void }, object>;

/** Makes this thread answer its caller. Each `NAME.thread.ts` calls it once. */
export function serveJobs(jobs: Jobs): void {
  caller = createBirpc(
    { run: (job: string, args: never[]) => outcomeOf(() => jobs[job]!(...args)) },
    { post: (message) => parentPort!.postMessage(message), on: (hear) => void parentPort!.on('message', hear) },
  );
}

/** Tells the caller of the running job something before its result. */
export function announce<Event>(event: Event): void {
  void caller.$callEvent('hear', event);
}

/** Lowers this thread, and those that it starts. Only Linux has a priority for each thread. */
export function yieldToOtherThreads(): void {
  if (process.platform === 'linux') setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
}
