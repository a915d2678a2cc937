import { setImmediate } from 'node:timers/promises';
import { surroundings } from '../platform/system/surroundings';

const SLICE_MS = 12;
let sliceStart = 0;

/** Await it inside a long loop: now and then it lets the thread answer the page, and ends a job that is cancelled. */
export async function breathe(): Promise<void> {
  if (performance.now() - sliceStart < SLICE_MS) return;
  await setImmediate();
  surroundings().signal?.throwIfAborted();
  sliceStart = performance.now();
}
