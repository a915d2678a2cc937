import { on } from 'node:events';
import { parentPort } from 'node:worker_threads';
import type { Entry } from '../archive/entry';
import { parseVersions } from './roles';

/** One at a time: the pool matches answers to files by their order. */
async function serve(): Promise<void> {
  for await (const [entries] of on(parentPort!, 'message')) {
    const parsed = await parseVersions(entries as Entry[]);
    parentPort!.postMessage(
      parsed,
      parsed.flatMap((roles) => (typeof roles === 'string' ? [] : [roles.buffer as ArrayBuffer])),
    );
  }
}

void serve();
