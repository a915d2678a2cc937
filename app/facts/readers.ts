// Hands files to the threads that read them, in batches, under one deadline.
import { availableParallelism } from 'node:os';
import type { Entry } from '../archive/entry';
import type { Unread } from '../languages/language';
import { causeOf } from '../model/errors';
import { KIB } from '../model/limits';
import { openPool } from '../threads/pool';
import type { Facts } from './model';
import type { ReaderJobs } from './reader.thread';

/** A message to a thread costs as much as reading a few kilobytes. */
const BATCH_BYTES = 512 * KIB;
/** Real files take under a second for each megabyte. This allows three, and ten for a busy machine. */
const allowedMs = (bytes: number) => 10_000 + bytes / 300;

const pool = openPool<ReaderJobs>('reader', {
  size: Math.min(4, Math.max(1, availableParallelism() - 1)),
  // Most syntax trees then die young, which halves the time spent on collecting them.
  heap: { young: 192, old: 3072, stack: 8 },
});

/** The thread overran or died. Another attempt may succeed. */
export interface Interrupted extends Unread {
  interrupted: true;
}

interface Request {
  file: [entry: Entry, languageId: string];
  settle(facts: Facts | Unread | Interrupted): void;
}

let waiting: Request[] = [];
let waitingBytes = 0;

async function send(batch: Request[]): Promise<void> {
  const files = batch.map(({ file }) => file);
  const timeoutMs = allowedMs(files.reduce((bytes, [{ size }]) => bytes + size, 0));
  try {
    (await pool.run('read', [files], { timeoutMs })).forEach((facts, at) => batch[at]!.settle(facts));
  } catch (error) {
    // One file must not cost its neighbours their reading.
    if (batch.length > 1) for (const request of batch) void send([request]);
    else batch[0]!.settle({ unread: causeOf(error), stopped: true, interrupted: true });
  }
}

function flush(): void {
  if (waiting.length > 0) void send(waiting);
  [waiting, waitingBytes] = [[], 0];
}

export function readOnThread(entry: Entry, languageId: string): Promise<Facts | Unread | Interrupted> {
  if (waitingBytes + entry.size > BATCH_BYTES) flush();
  if (waiting.length === 0) setImmediate(flush);
  waitingBytes += entry.size + KIB;
  return new Promise((settle) => waiting.push({ file: [entry, languageId], settle }));
}
