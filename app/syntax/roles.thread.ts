import { on } from 'node:events';
import { parentPort } from 'node:worker_threads';
import type { Entry } from '../archive/entry';
import { parseEntry } from './roles';

/** One at a time: the pool matches answers to files by their order. */
async function serve(): Promise<void> {
  for await (const [entry] of on(parentPort!, 'message')) {
    const parsed = await parseEntry(entry as Entry);
    parentPort!.postMessage(parsed, typeof parsed === 'string' ? [] : [parsed.buffer as ArrayBuffer]);
  }
}

void serve();
