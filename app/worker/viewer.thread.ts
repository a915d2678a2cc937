import { type MessagePort, workerData } from 'node:worker_threads';
import type { Pair } from '../diff/pair';
import type { ViewOptions } from '../model/file-view';
import { outcomeOf } from '../model/ipc/outcome';
import { nextChunk } from './chunks';
import type { FromWorker, Question } from './messages';
import { shownFileOf } from './viewer';

const { pairs, port } = workerData as { pairs: Pair[]; port: MessagePort };

function answer({ query, argument }: Question): unknown {
  const asked = argument as ViewOptions & { file: number; offer: number };
  return query === 'nextChunk' ? nextChunk(asked.offer) : shownFileOf(pairs[asked.file]!, asked);
}

port.on('message', async (question: Question) => {
  port.postMessage({ ticket: question.ticket, outcome: await outcomeOf(() => answer(question)) } satisfies FromWorker);
});
