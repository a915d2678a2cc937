import type { ComparisonEvent, FileRow } from '../../app/model/comparison-events';
import { fromJson } from '../../app/model/ipc/json';
import type { Progress } from '../../app/model/progress';
import type { Counts, Degraded, SideSummary, Sides, Totals } from '../../app/model/report';
import { NO_SOURCE, publishedSource } from '../../app/model/published-source';
import type { Source } from '../../app/model/source';
import { call } from '../bridge';
import { comparisonPart, openModel } from './model';

export interface ComparisonState {
  /** That of its model. */
  id: number;
  /** Null on the home screen. */
  sources: Sides<Source> | null;
  /** False while the two may still be put in the order of their versions. */
  ordered: boolean;
  /** The row of the open queue that it shows, if it shows one. */
  queueRow: number | null;
  /** It was open before, and waits for its files to look as it was left. */
  isReturning: boolean;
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

export const useComparison = comparisonPart(({ id }): ComparisonState => ({
  id,
  sources: null,
  ordered: true,
  queueRow: null,
  isReturning: false,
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
}));

/** Puts the version that was found in place of a tag, a range or a default, so that a swap keeps its meaning. */
function settled(source: Source, { origin }: SideSummary): Source {
  if (source.kind !== 'published') return source;
  return origin ? publishedSource({ ...source, version: origin.version }) : NO_SOURCE;
}

export function stateAfter(state: ComparisonState, event: ComparisonEvent): Partial<ComparisonState> {
  switch (event.type) {
    case 'progress':
      return { progress: { ...state.progress, [event.progress.label]: event.progress } };
    case 'offline':
      return { offline: event.reason };
    case 'sides': {
      const { old: before, new: after } = event.swapped ? swapped(state.sources!) : state.sources!;
      return {
        sides: event.sides,
        ordered: true,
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

/** The first frame holds the tree alone. The rest of the screen, and the counts, wait for it. */
export const useIsPastTree = () => useComparison((state) => state.isTreeShown || state.totals !== null);

/** Call it when a frame with the tree has been drawn. */
export function reportTreeShown(comparison: number): void {
  if (comparison !== useComparison.getState().id) return;
  void call('treeShown', { comparison });
  useComparison.setState({ isTreeShown: true });
}

export function swapped(sources: Sides<Source>): Sides<Source> {
  return { old: sources.new, new: sources.old };
}

export async function loadUnchanged(): Promise<void> {
  if (useComparison.getState().unchanged) return;
  const unchanged = await openModel()
    .ask('unchangedFiles', {})
    .then(fromJson, () => null);
  useComparison.setState({ unchanged });
}

export function fileAt(
  { files, unchanged }: Pick<ComparisonState, 'files' | 'unchanged'>,
  id: number | null,
): FileRow | undefined {
  return id === null ? undefined : (files[id] ?? unchanged?.[id - files.length]);
}
