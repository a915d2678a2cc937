// Folding and the checks can hold the comparison's thread for seconds on end, and a click must not wait for them.
import { constants, getPriority, setPriority } from 'node:os';
import { MessageChannel, type MessagePort, Worker } from 'node:worker_threads';
import type { Pair } from '../diff/pair';
import type { ViewOptions } from '../model/file-view';
import { MIB } from '../model/limits';
import { builtPath } from '../runtime/paths';
import { packedViewOf } from '../views/packed-view';
import { bySide } from '../views/rendering';
import { textOrOffer } from './chunks';

/** Less than this is analysed before the user has chosen a file. */
const THREAD_WORTHY_BYTES = 2 * MIB;
/** The tree is drawn first. Questions wait at the port meanwhile. */
const START_DELAY_MS = 150;

/** The way to a thread that answers `shownFile` and `nextChunk` for the ids below `files`. */
export interface Viewer {
  port: MessagePort;
  files: number;
}

export async function shownFileOf(pair: Pair, { as, ignoreWhitespace }: ViewOptions) {
  const { json, text } = await packedViewOf(pair, { as, ignoreWhitespace });
  return { json, text: text && bySide(text, textOrOffer) };
}

/** Lets the page and the viewer run before this thread and those that it starts. Only Linux has a priority for each thread. */
function giveWay(): void {
  if (process.platform === 'linux') setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
}

export function startViewer(pairs: Pair[]): Viewer | null {
  const bytes = pairs.reduce((sum, pair) => sum + (pair.old?.size ?? 0) + (pair.new?.size ?? 0), 0);
  if (bytes < THREAD_WORTHY_BYTES) return null;
  const { port1, port2 } = new MessageChannel();
  const options = { workerData: { pairs, port: port2 }, transferList: [port2] };
  setTimeout(() => new Worker(builtPath('node', 'viewer.thread.cjs'), options).once('online', giveWay), START_DELAY_MS);
  return { port: port1, files: pairs.length };
}
