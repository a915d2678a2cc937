import { create } from 'zustand';
import type { ComparisonEvent, FileRow } from '../../app/model/comparison-events';
import { causeOf } from '../../app/model/errors';
import { fromJson } from '../../app/model/ipc/json';
import type { Progress } from '../../app/model/progress';
import type { Counts, Degraded, SideSummary, Sides, Totals } from '../../app/model/report';
import { NO_SOURCE, publishedSource } from '../../app/model/published-source';
import type { Source } from '../../app/model/source';
import { call, on } from '../bridge';

export interface ComparisonState {
  /** Changes whenever a comparison is opened or closed. */
  id: number;
  /** Null on the home screen. */
  sources: Sides<Source> | null;
  progress: Record<string, Progress>;
  sides: Sides<SideSummary> | null;
  /** The changed files that have arrived, by id. */
  files: FileRow[];
  /** How many there will be; null until the first arrive. */
  fileCount: number | null;
  isTreeShown: boolean;
  /** By file id, as far as they are known. */
  counts: Counts[];
  /** Null until both sides are compared and verified. */
  totals: Totals | null;
  unchangedCount: number;
  /** Fetched when they are first wanted. */
  unchanged: FileRow[] | null;
  degraded: Degraded[];
  error: string | null;
  /** Why the cache stood in for the registry, if it did. */
  offline: string | null;
}

const blank = (id: number): ComparisonState => ({
  id,
  sources: null,
  progress: {},
  sides: null,
  files: [],
  fileCount: null,
  isTreeShown: false,
  counts: [],
  totals: null,
  unchangedCount: 0,
  unchanged: null,
  degraded: [],
  error: null,
  offline: null,
});

export const useComparison = create(() => blank(0));

/** Puts the version that was found in place of a tag, a range or a default, so that a swap keeps its meaning. */
function settled(source: Source, { origin }: SideSummary): Source {
  if (source.kind !== 'published') return source;
  return origin ? publishedSource({ ...source, version: origin.version }) : NO_SOURCE;
}

function apply(state: ComparisonState, event: ComparisonEvent): Partial<ComparisonState> {
  switch (event.type) {
    case 'progress':
      return { progress: { ...state.progress, [event.progress.label]: event.progress } };
    case 'offline':
      return { offline: event.reason };
    case 'sides': {
      const { old: before, new: after } = event.swapped ? reversed(state.sources!) : state.sources!;
      return {
        sides: event.sides,
        sources: { old: settled(before, event.sides.old), new: settled(after, event.sides.new) },
      };
    }
    case 'files':
      return { files: state.files.concat(event.files), fileCount: event.total };
    case 'counts':
      return { counts: state.counts.concat(event.counts) };
    case 'compared':
      return { totals: event.totals, unchangedCount: event.unchanged, degraded: event.degraded };
    case 'failed':
      return { error: event.message };
    default:
      return {};
  }
}

const listeners = new Set<(event: ComparisonEvent) => void>();

/** Listens to the events of whichever comparison is open. */
export function onComparisonEvent(listener: (event: ComparisonEvent) => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

on('comparison', ({ comparison, events }) => {
  if (comparison !== useComparison.getState().id) return;
  for (const event of fromJson(events)) for (const listener of listeners) listener(event);
});

/** The first frame holds the tree alone. The rest of the screen, and the counts, wait for it. */
export const useIsPastTree = () => useComparison((state) => state.isTreeShown || state.totals !== null);

/** Call it when a frame with the tree has been drawn. */
export function reportTreeShown(comparison: number): void {
  if (comparison !== useComparison.getState().id) return;
  void call('treeShown', { comparison });
  useComparison.setState({ isTreeShown: true });
}

onComparisonEvent((event) => useComparison.setState((state) => apply(state, event)));

/** Calls `reset` whenever a comparison is opened or closed. */
export function onComparisonChange(reset: () => void): void {
  useComparison.subscribe((state, previous) => {
    if (state.id !== previous.id) reset();
  });
}

function reversed(sources: Sides<Source>): Sides<Source> {
  return { old: sources.new, new: sources.old };
}

export function compare(sources: Sides<Source>, ordered = true): void {
  const id = useComparison.getState().id + 1;
  useComparison.setState({ ...blank(id), sources });
  call('compare', { comparison: id, ...sources, ordered }).catch((error: unknown) => {
    if (useComparison.getState().id === id) useComparison.setState({ error: causeOf(error) });
  });
}

export function swapSides(): void {
  const { sources } = useComparison.getState();
  if (sources) compare(reversed(sources));
}

export function closeComparison(): void {
  useComparison.setState(({ id }) => blank(id + 1));
  void call('closeComparison', undefined);
}

export async function loadUnchanged(): Promise<void> {
  const { id, unchanged: loaded } = useComparison.getState();
  const unchanged = loaded ?? (await call('unchangedFiles', { comparison: id }).then(fromJson, () => null));
  if (useComparison.getState().id === id) useComparison.setState({ unchanged });
}

export function fileAt(
  { files, unchanged }: Pick<ComparisonState, 'files' | 'unchanged'>,
  id: number | null,
): FileRow | undefined {
  return id === null ? undefined : (files[id] ?? unchanged?.[id - files.length]);
}
