import { setImmediate } from 'node:timers/promises';
import { collectIfDue } from '../runtime/heap';

const SLICE_MS = 12;
let sliceStart = 0;

/** Await it inside a long loop: now and then it lets the thread answer the page. */
export async function breathe(): Promise<void> {
  if (performance.now() - sliceStart < SLICE_MS) return;
  await collectIfDue();
  await setImmediate();
  sliceStart = performance.now();
}
