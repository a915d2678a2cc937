import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import type { Pair, PairDiff } from '../diff/pair';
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

parentPort!.once('message', (diffs: (PairDiff | undefined)[]) => {
  for (const [file, pair] of pairs.entries()) pair.diff ??= diffs[file];
});
