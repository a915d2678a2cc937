// Tunes V8's collector, which would otherwise take half of an analysis's CPU time or twice its memory.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { lazily } from '../languages/lookups';
import { MIB } from '../model/limits';

/** Above this a syntax tree takes hundreds of megabytes, so only one such file is read at a time. */
export const LARGE_BYTES = 3 * MIB;

/** The setting holds for all threads. Each reads it at the end of a full collection, to time its next one. */
const letHeapsGrowBy = (percent: number) => setFlagsFromString(`--heap-growing-percent=${percent}`);

/** By itself V8 lets a heap grow fourfold, which would keep several dead syntax trees and hundreds of texts. */
export const limitHeapGrowth = (): void => letHeapsGrowBy(30);

const collector = lazily(() => {
  setFlagsFromString('--expose-gc');
  return runInNewContext('gc') as () => void;
});

/** Collects only before and after a large reading, when little is alive. Between them it would mark the tree again and again. */
export async function withRoomForTree<Result>(read: () => Promise<Result>): Promise<Result> {
  letHeapsGrowBy(5000);
  collector()();
  limitHeapGrowth();
  const result = await read();
  collector()();
  return result;
}
