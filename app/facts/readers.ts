// Hands files to the threads that read them, in batches, under one deadline.
import { availableParallelism } from 'node:os';
import type { Entry } from '../core/archive/entry';
import type { Unread } from '../languages/language';
import { causeOf } from '../model/errors';
import { KIB, MIB } from '../model/limits';
import { openPool } from '../platform/threads/pool';
import { type Facts, LARGE_BYTES } from './model';
import type { ReaderJobs } from './reader.thread';

/** A message to a thread costs as much as reading a few kilobytes. */
const BATCH_BYTES = 512 * KIB;
/** Real files take under a second for each megabyte. This allows three, and ten for a busy machine. */
const allowedMs = (bytes: number) => 10_000 + bytes / 300;

const READERS = Math.min(3, Math.max(1, availableParallelism() - 1));
/** Under a limit of 2 GB, V8 lets a heap double between two collections, and not grow fourfold. */
const HEAP = { young: READERS === 1 ? 192 : 96, old: 1536, stack: 8 };
/** The tree of a larger file may not fit that heap. */
const HUGE_BYTES = 10 * MIB;

const pool = openPool<ReaderJobs>('reader', { size: READERS, heap: HEAP });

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

/** The last of the large files that are waiting to be read. */
let lastLarge: Promise<unknown> = Promise.resolve();

/** Small files wait for the large ones. What is worked out from them would otherwise lie in memory beside a large tree. */
async function read(files: Request['file'][]): Promise<(Facts | Unread)[]> {
  const bytes = files.reduce((sum, [{ size }]) => sum + size, 0);
  const options = { timeoutMs: allowedMs(bytes) };
  if (bytes > LARGE_BYTES) {
    const own = bytes > HUGE_BYTES ? openPool<ReaderJobs>('reader', { size: 1, heap: { ...HEAP, old: 3072 } }) : null;
    const reading = lastLarge.then(() => (own ?? pool).run('read', [files], options)).finally(own?.stop);
    lastLarge = reading.catch(() => {});
    return reading;
  }
  for (let awaited; awaited !== lastLarge;) await (awaited = lastLarge);
  return pool.run('read', [files], options);
}

async function send(batch: Request[]): Promise<void> {
  try {
    (await read(batch.map(({ file }) => file))).forEach((facts, at) => batch[at]!.settle(facts));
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
