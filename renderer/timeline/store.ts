import type { FileRow } from '../../app/model/comparison-events';
import { type Side, pathOf } from '../../app/model/report';
import type { TraceSubject } from '../../app/model/timeline';
import { comparisonPart, keepForBack } from '../comparison/model';
import { useComparison } from '../comparison/store';

export interface TraceQuestion {
  subject: TraceSubject;
  /** What the user pointed at, in their words. */
  about: string;
}

export const useTimeline = comparisonPart<{ dialog: 'timeline' | TraceQuestion | null; prereleases: boolean }>(() => ({
  dialog: null,
  prereleases: false,
}));
keepForBack(useTimeline, ({ prereleases }) => useTimeline.setState({ prereleases }));

export const closeTimelineDialog = () => useTimeline.setState({ dialog: null });

/** True once two published versions of one package are compared. */
export const useHasReleases = () =>
  useComparison(({ sides, totals }) => {
    const [from, to] = [sides?.old.origin, sides?.new.origin];
    return Boolean(
      totals && from && to && from.ecosystem === to.ecosystem && from.name === to.name && from.version !== to.version,
    );
  });

export const LAST_LINE = Number.MAX_SAFE_INTEGER;

/** About the hunk at a line of a file, or else about its first. */
export function hunkQuestion(file: FileRow, place: { side: Side; line: number } | null): TraceQuestion {
  const side = place && file[`${place.side}Path`] !== null ? place.side : file.newPath === null ? 'old' : 'new';
  const line = place?.side === side ? place.line : null;
  const which =
    line === null ? 'The first change' : line === LAST_LINE ? 'The last change' : `The change near line ${line}`;
  return { subject: { kind: 'hunk', side, path: file[`${side}Path`]!, line }, about: `${which} of ${pathOf(file)}` };
}
