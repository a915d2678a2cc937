import { parentPort } from 'node:worker_threads';
import { outcomeOf } from '../model/ipc/outcome';
import { JOBS, type Jobs } from './jobs';

parentPort!.on('message', async ({ job, args }: { job: keyof Jobs; args: unknown[] }) => {
  parentPort!.postMessage(await outcomeOf(() => (JOBS[job] as (...all: unknown[]) => unknown)(...args)));
});
