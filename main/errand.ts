// Work that a dialog starts for the open comparison, such as fetching its releases. One runs at a time.
import type { Artifact } from '../app/model/artifact';
import { TareError } from '../app/model/errors';
import type { Sides } from '../app/model/report';
import { type Jobs, type Pool, openPool } from '../app/threads/pool';
import { runOfComparison } from './open-comparison';

export interface Errand<Offered extends Jobs> {
  artifacts: Sides<Artifact>;
  /** Aborts when the errand is over or replaced, or its comparison is closed. */
  signal: AbortSignal;
  run: Pool<Offered>['run'];
}

let current: AbortController | undefined;

export function stopErrand(): void {
  current?.abort(new TareError('It was cancelled.'));
}

/** `thread` names the `NAME.thread.ts` whose jobs `work` may run. */
export async function runErrand<Offered extends Jobs, Result>(
  comparison: number,
  thread: string,
  work: (errand: Errand<Offered>) => Promise<Result>,
): Promise<Result> {
  stopErrand();
  const own = (current = new AbortController());
  const opened = runOfComparison(comparison);
  const signal = AbortSignal.any([own.signal, opened.signal]);
  const artifacts = await opened.artifacts;
  const pool = openPool<Offered>(thread, { size: 1 });
  signal.addEventListener('abort', pool.stop);
  const run: Pool<Offered>['run'] = (...call) => (signal.aborted ? Promise.reject(signal.reason) : pool.run(...call));
  try {
    signal.throwIfAborted();
    return await work({ artifacts, signal, run });
  } finally {
    own.abort();
  }
}
