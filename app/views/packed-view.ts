import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { type Pair, sizeOf } from '../diff/pair';
import { type PackedView, type ViewOptions, packView } from '../model/file-view';
import { KIB } from '../model/limits';
import { builtPath } from '../runtime/paths';
import { fileViewOf } from './file-view';

/** A larger pair gets a thread of its own, so that the next file does not wait for it. */
const INLINE_BYTES = 512 * KIB;
const MAX_THREADS = 3;
/** The page and the editor ask for the same file in turn, and so does a step there and back. */
const KEPT_VIEWS = 2;

let running = 0;
/** Served from the end: the user is looking at what was asked for last. */
const waiting: (() => void)[] = [];

async function inThread(pair: Pair, options: ViewOptions): Promise<PackedView> {
  if (running < MAX_THREADS) running++;
  else await new Promise<void>((resolve) => waiting.push(resolve));
  try {
    const [view] = await once(
      new Worker(builtPath('node', 'view.thread.cjs'), { workerData: { pair, options } }),
      'message',
    );
    return view as PackedView;
  } finally {
    if (waiting.length > 0) waiting.pop()!();
    else running--;
  }
}

const kept: { pair: Pair; key: string; view: Promise<PackedView> }[] = [];

function keptOrMade(pair: Pair, options: ViewOptions): Promise<PackedView> {
  const key = `${options.as} ${options.ignoreWhitespace}`;
  const known = kept.find((each) => each.pair === pair && each.key === key);
  if (known) return known.view;
  const view = inThread(pair, options);
  if (kept.push({ pair, key, view }) > KEPT_VIEWS) kept.shift();
  return view;
}

export async function packedViewOf(pair: Pair, options: ViewOptions): Promise<PackedView> {
  return sizeOf(pair) <= INLINE_BYTES ? packView(fileViewOf(pair, options)) : keptOrMade(pair, options);
}
