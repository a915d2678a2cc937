// Folding and the checks can hold the comparison's thread for seconds on end, and a click must not wait for them.
import { constants, getPriority, setPriority } from 'node:os';
import { MessageChannel, type MessagePort, Worker } from 'node:worker_threads';
import { type Pair, sizeOf } from '../diff/pair';
import type { ViewOptions } from '../model/file-view';
import { MIB } from '../model/limits';
import { builtPath } from '../runtime/paths';
import { packedViewOf } from '../views/packed-view';
import { bySide } from '../views/rendering';
import { textOrOffer } from './chunks';

/** Less than this is analysed before the user has chosen a file. */
const THREAD_WORTHY_BYTES = 2 * MIB;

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

/** `shareDiffs` hands the thread the diffs of the large files, once they exist. */
export function startViewer(pairs: Pair[]): { viewer: Viewer; shareDiffs(): void } | null {
  if (pairs.reduce((sum, pair) => sum + sizeOf(pair), 0) < THREAD_WORTHY_BYTES) return null;
  const { port1, port2 } = new MessageChannel();
  const options = { workerData: { pairs, port: port2 }, transferList: [port2] };
  const thread = new Worker(builtPath('node', 'viewer.thread.cjs'), options);
  giveWay();
  return {
    viewer: { port: port1, files: pairs.length },
    shareDiffs: () => thread.postMessage(pairs.map((pair) => (sizeOf(pair) > MIB ? pair.diff : undefined))),
  };
}
