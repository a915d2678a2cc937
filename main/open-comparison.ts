import { TareError } from '../app/model/errors';
import type { ArgumentOf, ResultOf } from '../app/model/ipc/call';
import type { MainCalls, Queries } from '../app/model/ipc/contract';
import { ComparisonWorker } from '../app/worker/client';
import { artifactFor } from './sources';
import { send } from './window';

let open: { id: number; worker: ComparisonWorker } | null = null;
let spare: ComparisonWorker | null = null;

/** Starts a worker ahead of need, so that a drop does not wait for a thread to load. */
export function warmUp(): void {
  spare ??= new ComparisonWorker();
}

export function closeComparison(): void {
  open?.worker.stop();
  open = null;
}

export function openComparison(request: ArgumentOf<MainCalls['compare']>): void {
  closeComparison();
  const artifacts = { old: artifactFor(request.old), new: artifactFor(request.new) };
  const worker = spare ?? new ComparisonWorker();
  spare = null;
  open = { id: request.comparison, worker };
  worker.start({ artifacts, ordered: request.ordered }, (event) => {
    send('comparison', { comparison: request.comparison, event });
    if (event.type === 'compared' || event.type === 'failed') warmUp();
  });
}

export function askComparison<Name extends keyof Queries>(
  query: Name,
  argument: ArgumentOf<Queries[Name]>,
): Promise<ResultOf<Queries[Name]>> {
  if (open?.id !== (argument as { comparison: number }).comparison) throw new TareError('The comparison was closed.');
  return open.worker.ask(query, argument);
}
