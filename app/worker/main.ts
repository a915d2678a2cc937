import { EventEmitter, once } from 'node:events';
import { parentPort } from 'node:worker_threads';
import type { Comparison } from '../engine/comparison';
import type { ComparisonEvent } from '../model/comparison-events';
import { causeOf } from '../model/errors';
import { outcomeOf } from '../model/ipc/outcome';
import type { FromWorker, Job, Question, ToWorker } from './messages';
import { takeProject } from './project';
import { answers } from './queries';
import { countLines, listFiles } from './stages';

const post = (message: FromWorker) => parentPort!.postMessage(message);
const emit = (event: ComparisonEvent) => post({ event });

const stages = new EventEmitter();
const reached = async (stage: string) => (await once(stages, stage))[0] as Comparison;
const [paired, counted] = [reached('paired'), reached('counted')];

async function run(job: Job): Promise<void> {
  const comparison = await listFiles(job, emit);
  // What follows takes every core, and the page needs one to draw.
  await once(stages, 'treeShown');
  (await import('./analysis')).analyseAside(comparison, counted);
  stages.emit('paired', comparison);
  await countLines(comparison, emit);
  stages.emit('counted', comparison);
  if (job.keep) post({ kept: await outcomeOf(async () => (await import('./keep')).keepSides(comparison)) });
}

async function reply({ ticket, query, argument }: Question): Promise<void> {
  const answer = answers[query] as (argument: unknown, comparison: Comparison) => unknown;
  // Its hashes would hold up the counts.
  const comparison = await (query === 'reviewSubject' ? counted : paired);
  post({ ticket, outcome: await outcomeOf(() => answer(argument, comparison)) });
}

parentPort!.on('message', (message: ToWorker) => {
  if (message === 'treeShown') stages.emit(message);
  else if ('job' in message) run(message.job).catch((error) => emit({ type: 'failed', message: causeOf(error) }));
  else if ('project' in message) takeProject(message.project);
  else void reply(message);
});
