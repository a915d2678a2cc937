// The life of one comparison: its sides are fetched, compared, put into the history, and let go when it is closed.
import { once } from 'node:events';
import { sep } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { type Artifact, NOTHING } from '../../model/artifact';
import type { ComparisonEvent } from '../../model/comparison-events';
import { TareError, causeOf } from '../../model/errors';
import type { ArgumentOf, ResultOf } from '../../model/ipc/call';
import type { JobCalls, Queries } from '../../model/ipc/contract';
import { toMessageJson } from '../../model/ipc/json';
import { awaited } from '../../model/once';
import type { OnProgress } from '../../model/progress';
import { SIDES, type Sides } from '../../model/report';
import type { Source, Wanted } from '../../model/source';
import type { ResolveOptions } from '../../registry/resolve';
import { restoreSide } from '../../registry/restore';
import { releaseArtifacts } from '../../platform/store/eviction';
import { keptSideOf, recordComparison, updateEntry } from '../../platform/store/history';
import { type Kept, artifactOfKept, keptSide } from '../../platform/store/kept-sides';
import { readResult, saveResult } from '../../platform/store/results';
import { type Pool, openPool } from '../../platform/threads/pool';
import type { Jobs, Thread } from '../../platform/threads/thread';
import type { ComparisonJobs } from './comparison/comparison.thread';
import type { WindowJobs } from '.';

const PROGRESS_INTERVAL_MS = 60;
const SELECTION_DELAY_MS = 1000;
/** A hidden window draws nothing, so nothing waits longer than this for its tree. */
const DRAWING_LIMIT_MS = 500;

export type ComparisonThread = Thread<ComparisonJobs, ComparisonEvent>;

/** Work that a dialog starts, such as fetching the comparison's releases. */
export interface Errand<Offered extends Jobs> {
  artifacts: Sides<Artifact>;
  /** Aborts when the errand is over or replaced, or its comparison is closed. */
  signal: AbortSignal;
  run: Pool<Offered>['run'];
}

const swap = <Each>(both: Sides<Each>, swapped: boolean) => (swapped ? { old: both.new, new: both.old } : both);

/** Two dropped files of one name are named with the folder in which their paths part. */
function toldApart(both: Sides<Artifact>): Sides<Artifact> {
  const [before, after] = [both.old, both.new].map(({ path }) => path.split(sep).toReversed()) as [string[], string[]];
  const depth = before.findIndex((part, at) => part !== after[at]);
  if (both.old.label !== both.new.label || both.old.cached || both.new.cached || depth < 1) return both;
  const named = (side: Artifact, parts: string[]) => ({
    ...side,
    label: [parts[depth], ...(depth > 1 ? ['…'] : []), side.label].join('/'),
  });
  return { old: named(both.old, before), new: named(both.new, after) };
}

export class OpenComparison {
  readonly id: number;
  /** Resolves when it is closed, and its sides are no longer being copied into the cache. */
  readonly done: Promise<void>;
  readonly shown = awaited();
  /** The folder of the project that it was given. */
  project: string | null = null;
  private readonly closing = new AbortController();
  /** The two sides in the order shown, once the cache holds the very bytes that were compared. Null if it cannot. */
  private readonly cached = awaited<Sides<Artifact> | null>();
  private readonly held: Artifact[] = [];
  private errand: AbortController | undefined;
  /** Its id in the history, once it has one. */
  private entry: string | null = null;
  private selected: string | null = null;
  private selectionTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly window: WindowJobs,
    private readonly thread: ComparisonThread,
    { comparison, ordered, ...sources }: ArgumentOf<JobCalls['compare']>,
  ) {
    this.id = comparison;
    thread.onDeath = (cause) => this.emit({ type: 'failed', message: `The comparison stopped unexpectedly: ${cause}` });
    this.done = this.run(sources, ordered)
      .catch((error: unknown) => void (thread.isAlive && this.emit({ type: 'failed', message: causeOf(error) })))
      .finally(() => {
        this.cached.resolve(null);
        thread.stop('The comparison was closed.');
        releaseArtifacts(this.held);
        if (!this.closing.signal.aborted) window.warmUp();
      });
  }

  ask<Name extends keyof Queries>(query: Name, argument: Omit<ArgumentOf<Queries[Name]>, 'comparison'>) {
    return this.thread.run('answer', query, argument) as Promise<ResultOf<Queries[Name]>>;
  }

  /** Giving the same folder again searches it afresh. */
  giveProject(folder: string | null): Promise<void> {
    this.project = folder;
    return this.thread.run('takeProject', folder);
  }

  /** Scrolling selects one file after another, so the selection is written once it has come to rest. */
  rememberSelection(path: string): void {
    this.selected = path;
    clearTimeout(this.selectionTimer);
    this.selectionTimer = setTimeout(() => this.saveSelection(), SELECTION_DELAY_MS);
  }

  stopErrand(): void {
    this.errand?.abort(new TareError('It was cancelled.'));
  }

  /** One runs at a time. `thread` names the `NAME.thread.ts` whose jobs `work` may run. */
  runErrand<Offered extends Jobs, Answer>(thread: string, work: (errand: Errand<Offered>) => Promise<Answer>) {
    this.stopErrand();
    return this.runBeside(thread, work, (this.errand = new AbortController()));
  }

  /** Work that no dialog owns. Any number run at once, until the comparison is closed. */
  async runBeside<Offered extends Jobs, Answer>(
    thread: string,
    work: (errand: Errand<Offered>) => Promise<Answer>,
    own = new AbortController(),
  ) {
    const signal = AbortSignal.any([own.signal, this.closing.signal]);
    const artifacts = await this.cached.promise;
    if (!artifacts) throw new TareError('The cache has no copy of the files that were compared.');
    const pool = openPool<Offered>(thread, { size: 1, signal });
    try {
      signal.throwIfAborted();
      return await work({ artifacts, signal, run: pool.run });
    } finally {
      own.abort();
    }
  }

  close(): void {
    clearTimeout(this.selectionTimer);
    this.saveSelection();
    this.closing.abort();
  }

  private emit(...events: ComparisonEvent[]): void {
    if (!this.closing.signal.aborted)
      this.window.host.send('comparison', { comparison: this.id, events: toMessageJson(events) });
  }

  /** Work that takes every core waits until the page has drawn the tree. */
  private whenShown = () => Promise.race([this.shown.promise, delay(DRAWING_LIMIT_MS)]);

  private saveSelection(): void {
    try {
      if (this.entry && this.selected !== null) updateEntry(this.entry, 'selected', this.selected);
    } catch (error) {
      this.window.host.send('problem', `The history could not be written: ${causeOf(error)}`);
    }
  }

  private fetchOptions(): ResolveOptions {
    const sentAt = new Map<string, number>();
    const onProgress: OnProgress = (progress) => {
      const isDue = performance.now() - (sentAt.get(progress.label) ?? -Infinity) > PROGRESS_INTERVAL_MS;
      if (!isDue && progress.done !== progress.total) return;
      sentAt.set(progress.label, performance.now());
      this.emit({ type: 'progress', progress });
    };
    const onOffline = (reason: string) => this.emit({ type: 'offline', reason });
    return { ...this.window.network(), signal: this.closing.signal, onProgress, onOffline };
  }

  private async fetch(sources: Sides<Source>): Promise<Sides<Artifact>> {
    const requestFor = async (source: Source): Promise<Artifact | Wanted> => {
      if (source.kind === 'chosen') return this.window.chosen.contentFor(source);
      if (source.kind === 'stored') return artifactOfKept(keptSideOf(source.entry, source.side));
      return source.kind === 'nothing' ? NOTHING : source;
    };
    const requests = { old: await requestFor(sources.old), new: await requestFor(sources.new) };
    const published = SIDES.filter((side) => sources[side].kind === 'published');
    if (published.length === 0) return toldApart(requests as Sides<Artifact>);
    const artifacts = await (await import('../../registry/resolve')).resolveSides(requests, this.fetchOptions());
    this.held.push(...published.map((side) => artifacts[side]));
    return artifacts;
  }

  private async run(sources: Sides<Source>, ordered: boolean): Promise<void> {
    const { signal } = this.closing;
    const artifacts = await this.fetch(sources);
    const sides = { old: keptSide(artifacts.old), new: keptSide(artifacts.new) };
    // A stored result is in the order that was asked for, and two dropped files have none yet.
    const stored = ordered || SIDES.every((side) => sources[side].kind !== 'chosen') ? readResult(sides) : null;
    if (stored) {
      this.emit(...stored.events);
      await this.whenShown();
    }
    for (const side of SIDES.filter((each) => sources[each].kind !== 'published')) {
      await restoreSide(artifacts[side], this.fetchOptions());
      this.held.push(artifacts[side]);
    }
    signal.throwIfAborted();
    // Once it is compared, closing waits for the copy of its sides.
    const stop = () => this.thread.stop('The comparison was closed.');
    signal.addEventListener('abort', stop);
    const events = stored?.events ?? (await this.compare(sources, artifacts, ordered));
    if (stored) {
      this.cached.resolve(artifacts);
      this.record({ keys: stored.keys, sides }, events);
      await this.thread.run('reopen', artifacts, events);
    }
    signal.removeEventListener('abort', stop);
    this.window.warmUp();
    if (!stored) await this.keep(events);
    if (!signal.aborted) await once(signal, 'abort');
  }

  private async compare(sources: Sides<Source>, artifacts: Sides<Artifact>, ordered: boolean) {
    const events: ComparisonEvent[] = [];
    this.thread.onEvent = (event) => {
      this.emit(event);
      if (event.type !== 'progress') events.push(event);
    };
    const { sides, swapped } = await this.thread.run('read', artifacts, ordered);
    this.emit({ type: 'sides', sides, swapped });
    events.push({ type: 'sides', sides, swapped: false });
    if (SIDES.every((side) => artifacts[side].cached ?? artifacts[side].form))
      this.cached.resolve(swap(artifacts, swapped));
    for (const side of SIDES) {
      const [source, copy] = [sources[side], this.cached.promise.then((both) => both && swap(both, swapped)[side])];
      if (source.kind === 'chosen' && !artifacts[side].cached) this.window.chosen.rememberCopy(source, copy);
    }
    await this.thread.run('pair');
    await this.whenShown();
    await this.thread.run('count');
    return events;
  }

  private async keep(events: ComparisonEvent[]): Promise<void> {
    try {
      const kept = await this.thread.run('keep');
      const copies = { old: artifactOfKept(kept.sides.old), new: artifactOfKept(kept.sides.new) };
      this.held.push(
        ...Object.values(copies).filter((side) => !this.held.some(({ cached }) => cached === side.cached)),
      );
      this.cached.resolve(copies);
      await saveResult(kept.sides, { keys: kept.keys, events });
      this.record(kept, events);
    } catch (error) {
      this.cached.resolve(null);
      this.notRecorded(error);
    }
  }

  private record(kept: Kept, events: ComparisonEvent[]): void {
    const { sides } = events.find((event) => event.type === 'sides')!;
    const { totals } = events.find((event) => event.type === 'compared')!;
    try {
      this.entry = recordComparison(kept, sides, totals);
      this.saveSelection();
      this.window.host.send('historyChanged', null);
    } catch (error) {
      this.notRecorded(error);
    }
  }

  private notRecorded(error: unknown): void {
    this.window.host.send('problem', `This comparison is not in the history: ${causeOf(error)}`);
  }
}
