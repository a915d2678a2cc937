import { setTimeout as delay } from 'node:timers/promises';
import type { Artifact } from '../app/model/artifact';
import type { ComparisonEvent } from '../app/model/comparison-events';
import { TareError, causeOf } from '../app/model/errors';
import type { ArgumentOf, ResultOf } from '../app/model/ipc/call';
import type { MainCalls, Queries } from '../app/model/ipc/contract';
import { toMessageJson } from '../app/model/ipc/json';
import type { Sides } from '../app/model/report';
import { updateEntry } from '../app/store/history';
import { ComparisonWorker } from '../app/worker/client';
import { stopIdentifying } from './identify';
import { type ComparisonRun, runComparison } from './run-comparison';
import { send } from './window';

const SELECTION_DELAY_MS = 1000;
/** A hidden window draws nothing, so nothing waits longer than this for its tree. */
const DRAWING_LIMIT_MS = 500;

let selectionTimer: NodeJS.Timeout | undefined;
let open:
  | (ComparisonRun & {
      id: number;
      stop: AbortController;
      done: Promise<void>;
      artifacts: Promise<Sides<Artifact>>;
      onShown(): void;
      project?: string | null;
    })
  | null = null;
let spare: ComparisonWorker | null = null;
/** Comparisons that are closed, but whose sides are still being copied into the cache. */
const closing = new Set<Promise<void>>();

/** Starts a worker ahead of need, so that a drop does not wait for a thread to load. */
export function warmUp(): void {
  spare ??= new ComparisonWorker();
}

function saveSelection(): void {
  try {
    if (open?.entry && open.selected !== null) updateEntry(open.entry, 'selected', open.selected);
  } catch (error) {
    send('problem', `The history could not be written: ${causeOf(error)}`);
  }
}

export function closeComparison(): void {
  if (!open) return;
  saveSelection();
  const { stop, done } = open;
  open = null;
  stop.abort();
  closing.add(done);
  void done.finally(() => closing.delete(done));
}

export async function whenRecorded(): Promise<void> {
  await Promise.all(closing);
}

export function openComparison({ comparison: id, ordered, ...sources }: ArgumentOf<MainCalls['compare']>): void {
  closeComparison();
  stopIdentifying();
  const worker = spare?.isAlive ? spare : new ComparisonWorker();
  spare = null;
  const stop = new AbortController();
  const emit = (...events: ComparisonEvent[]) => {
    if (!stop.signal.aborted) send('comparison', { comparison: id, events: toMessageJson(events) });
  };
  const shown = Promise.withResolvers<void>();
  const sides = Promise.withResolvers<Sides<Artifact>>();
  // Only an errand that needs the sides has to hear that there are none.
  sides.promise.catch(() => {});
  const whenShown = () => Promise.race([shown.promise, delay(DRAWING_LIMIT_MS)]);
  const run: ComparisonRun = {
    worker,
    emit,
    whenShown,
    signal: stop.signal,
    onSides: sides.resolve,
    onFinished: warmUp,
    entry: null,
    selected: null,
  };
  const done = runComparison(run, sources, ordered).catch((error: unknown) => {
    emit({ type: 'failed', message: causeOf(error) });
    warmUp();
  });
  open = Object.assign(run, { id, stop, done, artifacts: sides.promise, onShown: shown.resolve });
}

export function treeShown({ comparison }: ArgumentOf<MainCalls['treeShown']>): void {
  if (open?.id === comparison) open.onShown();
}

/** Scrolling selects one file after another, so the selection is written once it has come to rest. */
export function rememberSelection({ comparison, path }: ArgumentOf<MainCalls['rememberSelection']>): void {
  if (open?.id !== comparison) return;
  open.selected = path;
  clearTimeout(selectionTimer);
  selectionTimer = setTimeout(saveSelection, SELECTION_DELAY_MS);
}

export function giveProject(comparison: number, folder: string | null): void {
  if (open?.id !== comparison) return;
  open.project = folder;
  open.worker.giveProject(folder);
}

export const projectOfComparison = (comparison: number): string | null =>
  (open?.id === comparison && open.project) || null;

export function runOfComparison(comparison: number) {
  if (open?.id !== comparison) throw new TareError('The comparison was closed.');
  return open;
}

export function askComparison<Name extends keyof Queries>(
  query: Name,
  argument: ArgumentOf<Queries[Name]>,
): Promise<ResultOf<Queries[Name]>> {
  return runOfComparison((argument as { comparison: number }).comparison).worker.ask(query, argument);
}
