import { parentPort } from 'node:worker_threads';
import type { Comparison } from '../engine/comparison';
import { causeOf } from '../model/errors';
import { outcomeOf } from '../model/ipc/outcome';
import type { FromWorker, ToWorker } from './messages';
import { answers } from './queries';
import { runStages } from './stages';
import { startViewer } from './viewer';

const post = (message: FromWorker) => parentPort!.postMessage(message);

let resolvePaired: (comparison: Comparison) => void;
const paired = new Promise<Comparison>((resolve) => (resolvePaired = resolve));

function onPaired(comparison: Comparison): void {
  const viewer = startViewer(comparison.pairs);
  if (viewer) parentPort!.postMessage({ viewer } satisfies FromWorker, [viewer.port]);
  resolvePaired(comparison);
}

parentPort!.on('message', async (message: ToWorker) => {
  if ('job' in message) {
    try {
      await runStages(message.job, (event) => post({ event }), onPaired);
      const keep = async () => (await import('./keep')).keepSides(await paired);
      if (message.job.keep) post({ kept: await outcomeOf(keep) });
    } catch (error) {
      post({ event: { type: 'failed', message: causeOf(error) } });
    }
  } else {
    const answer = answers[message.query] as (argument: unknown, comparison: Comparison) => unknown;
    post({ ticket: message.ticket, outcome: await outcomeOf(async () => answer(message.argument, await paired)) });
  }
});
