// The life of one comparison: its sides are fetched, compared, put into the history, and let go when it is closed.
import { once } from 'node:events';
import { type Artifact, NOTHING } from '../app/model/artifact';
import type { ComparisonEvent } from '../app/model/comparison-events';
import { TareError, causeOf } from '../app/model/errors';
import { valueOf } from '../app/model/ipc/outcome';
import type { OnProgress } from '../app/model/progress';
import { SIDES, type Sides } from '../app/model/report';
import type { Source, Wanted } from '../app/model/source';
import type { ResolveOptions } from '../app/registry/resolve';
import { restoreSide } from '../app/registry/restore';
import { releaseArtifacts } from '../app/store/eviction';
import { keptSideOf, recordComparison, updateEntry } from '../app/store/history';
import { type Kept, artifactOfKept, keptSide } from '../app/store/kept-sides';
import { readResult, saveResult } from '../app/store/results';
import type { ComparisonWorker } from '../app/worker/client';
import { networkOptions } from './network';
import { contentFor, rememberCopy } from './sources';
import { send } from './window';

const PROGRESS_INTERVAL_MS = 60;

export interface ComparisonRun {
  worker: ComparisonWorker;
  emit(...events: ComparisonEvent[]): void;
  /** Resolves once the page has drawn the tree. Work that takes every core waits for it. */
  whenShown(): Promise<void>;
  /** Aborts when the comparison is closed. */
  signal: AbortSignal;
  /** The two sides in the order shown, once the cache holds the very bytes that were compared. */
  onSides(artifacts: Sides<Artifact> | Promise<Sides<Artifact>>): void;
  /** The worker has no more stages to run. */
  onFinished(): void;
  /** Its id in the history, once it has one. */
  entry: string | null;
  selected: string | null;
}

async function requestFor(source: Source): Promise<Artifact | Wanted> {
  if (source.kind === 'chosen') return contentFor(source);
  if (source.kind === 'stored') return artifactOfKept(keptSideOf(source.entry, source.side));
  return source.kind === 'nothing' ? NOTHING : source;
}

function optionsFor({ emit, signal }: ComparisonRun): ResolveOptions {
  const sentAt = new Map<string, number>();
  const onProgress: OnProgress = (progress) => {
    const isDue = performance.now() - (sentAt.get(progress.label) ?? -Infinity) > PROGRESS_INTERVAL_MS;
    if (!isDue && progress.done !== progress.total) return;
    sentAt.set(progress.label, performance.now());
    emit({ type: 'progress', progress });
  };
  return { ...networkOptions(), signal, onProgress, onOffline: (reason) => emit({ type: 'offline', reason }) };
}

function record(run: ComparisonRun, kept: Kept, events: ComparisonEvent[]): void {
  const { sides } = events.find((event) => event.type === 'sides')!;
  const { totals } = events.find((event) => event.type === 'compared')!;
  run.entry = recordComparison(kept, sides, totals);
  if (run.selected !== null) updateEntry(run.entry, 'selected', run.selected);
  send('historyChanged', null);
}

const NO_COPY = new TareError('The cache has no copy of the files that were compared.');

const notRecorded = (error: unknown) => send('problem', `This comparison is not in the history: ${causeOf(error)}`);

/** Resolves with the events of a finished comparison, or with null if it failed or was closed first. */
function compute(
  run: ComparisonRun,
  artifacts: Sides<Artifact>,
  ordered: boolean,
  isShown: boolean,
  onOrder: (swapped: boolean) => void,
) {
  const events: ComparisonEvent[] = [];
  return new Promise<ComparisonEvent[] | null>((resolve) => {
    run.signal.throwIfAborted();
    run.signal.addEventListener('abort', () => resolve(null));
    run.worker.start({ artifacts, ordered, keep: !isShown }, (event) => {
      if (!isShown || event.type === 'failed') run.emit(event);
      if (event.type === 'sides') onOrder(event.swapped);
      if (event.type === 'files') void run.whenShown().then(() => run.worker.goOn());
      if (event.type !== 'progress') events.push(event.type === 'sides' ? { ...event, swapped: false } : event);
      if (event.type !== 'compared' && event.type !== 'failed') return;
      run.onFinished();
      resolve(event.type === 'compared' ? events : null);
    });
  });
}

export async function runComparison(run: ComparisonRun, sources: Sides<Source>, ordered: boolean): Promise<void> {
  const held: Artifact[] = [];
  try {
    const requests = { old: await requestFor(sources.old), new: await requestFor(sources.new) };
    const published = SIDES.filter((side) => sources[side].kind === 'published');
    const artifacts =
      published.length > 0
        ? await (await import('../app/registry/resolve')).resolveSides(requests, optionsFor(run))
        : (requests as Sides<Artifact>);
    held.push(...published.map((side) => artifacts[side]));

    const sides = { old: keptSide(artifacts.old), new: keptSide(artifacts.new) };
    // A stored result is in the order that was asked for, and two dropped files have none yet.
    const stored = ordered || SIDES.every((side) => sources[side].kind !== 'chosen') ? readResult(sides) : null;
    if (stored) {
      run.emit(...stored.events);
      await run.whenShown();
    }
    for (const side of SIDES.filter((each) => !published.includes(each))) {
      await restoreSide(artifacts[side], optionsFor(run));
      held.push(artifacts[side]);
    }

    let isSwapped = false;
    const inOrder = (both: Sides<Artifact>) => (isSwapped ? { old: both.new, new: both.old } : both);
    const computed = compute(run, artifacts, ordered, stored !== null, (swapped) => {
      isSwapped = swapped;
      const isCached = SIDES.every((side) => artifacts[side].cached ?? artifacts[side].form);
      run.onSides(isCached ? inOrder(artifacts) : copied.then((copies) => copies ?? Promise.reject(NO_COPY)));
    });
    const kept = computed.then(
      async (events) => (events && !stored ? valueOf(await run.worker.kept) : null),
      () => null,
    );
    const copied = kept.then(
      (each) => each && { old: artifactOfKept(each.sides.old), new: artifactOfKept(each.sides.new) },
      () => null,
    );
    for (const side of SIDES) {
      const source = sources[side];
      if (source.kind === 'chosen' && !artifacts[side].cached)
        rememberCopy(
          source,
          copied.then((copies) => copies && inOrder(copies)[side]),
        );
    }
    const keep = async () => {
      if (stored) return record(run, { keys: stored.keys, sides }, stored.events);
      const [made, events] = [await kept, await computed.catch(() => null)];
      if (!made || !events) return;
      held.push(...Object.values((await copied)!).filter((side) => !held.some(({ cached }) => cached === side.cached)));
      await saveResult(made.sides, { keys: made.keys, events });
      record(run, made, events);
    };
    await Promise.all([computed, keep().catch(notRecorded)]);
    if (!run.signal.aborted) await once(run.signal, 'abort');
  } finally {
    run.worker.stop();
    releaseArtifacts(held);
  }
}
