// Times V8's collections, which would otherwise take a third of an analysis's CPU time or twice its memory.
import { availableParallelism } from 'node:os';
import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';
import { measureMemory, runInNewContext } from 'node:vm';
import { MIB } from '../model/limits';

/** How far a thread's old objects grow between two collections. */
const AMPLE = { bytes: 80 * MIB, share: 1 };
const TIGHT = { bytes: 16 * MIB, share: 0.3 };
/**
 * The sizes of the process below which a collection would cost more than the memory that it frees, and below which room
 * is ample. Electron's own processes leave no such room.
 */
const BELOW = process.versions.electron ? { free: 0, ample: 0 } : { free: 700 * MIB, ample: 800 * MIB };

/** How many bytes may come on top of those that are alive, in a process of this size. */
function roomAbove(alive: number, size: number): number {
  const { bytes, share } = size < BELOW.ample ? AMPLE : TIGHT;
  return Math.max(bytes, alive * share);
}
/** By itself V8 lets a heap grow fourfold, which would keep several dead syntax trees and hundreds of texts. */
const USUAL_GROWTH = (process.versions.electron ? TIGHT : AMPLE).share;

/** The setting holds for all threads. Each reads it at the end of a full collection, to time its next one. */
const letHeapsGrowBy = (share: number) => setFlagsFromString(`--heap-growing-percent=${Math.ceil(100 * share)}`);

const oldBytes = () =>
  getHeapSpaceStatistics().reduce(
    (sum, each) => (each.space_name.startsWith('new_') ? sum : sum + each.space_used_size),
    0,
  );

/** What was alive after this thread's last collection. Null on a thread that leaves them to V8. */
let alive: number | null = null;

export function timeCollections(): void {
  letHeapsGrowBy(USUAL_GROWTH);
  // The collector's helpers would find no core free, and only wait for one another.
  if (availableParallelism() <= 2) setFlagsFromString('--no-parallel-scavenge');
  // V8 would put new nodes among the old objects, where a dead one keeps all of its tree alive.
  setFlagsFromString('--no-allocation-site-pretenuring');
  alive = 0;
}

/**
 * Collects now, and has V8 wait for about `room` more bytes before it does so itself. `gc()` would forget the shapes of
 * the dead objects, and with them all of the parsers' optimised code.
 */
export async function collect(room?: number): Promise<void> {
  const before = alive || oldBytes();
  const { emitWarning } = process;
  // Node would print that this function is experimental.
  process.emitWarning = () => {};
  const collecting = measureMemory({ execution: 'eager' });
  process.emitWarning = emitWarning;
  const size = process.memoryUsage.rss();
  letHeapsGrowBy((room ?? Math.max(2 * roomAbove(before, size), BELOW.free - size)) / before);
  alive = null;
  await collecting;
  letHeapsGrowBy(USUAL_GROWTH);
  alive = oldBytes();
}

function isDue(alive: number): boolean {
  const grown = oldBytes() - alive;
  // No room is smaller, and the size of the process takes a system call.
  if (grown <= TIGHT.bytes) return false;
  const size = process.memoryUsage.rss();
  return size > BELOW.free && grown > roomAbove(alive, size);
}

/** Await it between two files, when little is alive. */
export async function collectIfDue(): Promise<void> {
  if (alive === 0 || (alive !== null && isDue(alive))) await collect();
}

/** For the threads that start from now on. V8 would begin small, and copy the first trees again and again. */
export const startYoungAt = (megabytes: number): void => setFlagsFromString(`--min-semi-space-size=${megabytes / 3}`);

/** Young memory that is used again soon is still in the processor's cache. */
const WARM_BYTES = 24 * MIB;

let collector: ((options: { type: 'minor' }) => void) | undefined;

/**
 * Call it between two files, with the bytes that the next will take. Collecting young objects takes as long as copying
 * those that are alive: a millisecond now, and fifty in the middle of a tree.
 */
export function makeYoungRoom(bytes: number): void {
  const young = getHeapSpaceStatistics().find(({ space_name: name }) => name === 'new_space')!;
  if (young.space_used_size < (young.space_available_size > bytes ? WARM_BYTES : 2 * MIB)) return;
  if (!collector) {
    setFlagsFromString('--expose-gc');
    collector = runInNewContext('gc') as NonNullable<typeof collector>;
  }
  collector({ type: 'minor' });
}
