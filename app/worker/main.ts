import { parentPort } from 'node:worker_threads';
import type { Comparison } from '../engine/comparison';
import { causeOf } from '../model/errors';
import { outcomeOf } from '../model/ipc/outcome';
import type { FromWorker, ToWorker } from './messages';
import { answers } from './queries';
import { runStages } from './stages';

const post = (message: FromWorker) => parentPort!.postMessage(message);

let onPaired: (comparison: Comparison) => void;
const paired = new Promise<Comparison>((resolve) => (onPaired = resolve));

parentPort!.on('message', async (message: ToWorker) => {
  if ('job' in message) {
    await runStages(message.job, (event) => post({ event }), onPaired).catch((error: unknown) => {
      post({ event: { type: 'failed', message: causeOf(error) } });
    });
  } else {
    const answer = answers[message.query] as (argument: unknown, comparison: Comparison) => unknown;
    post({ ticket: message.ticket, outcome: await outcomeOf(async () => answer(message.argument, await paired)) });
  }
});
