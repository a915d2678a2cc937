import type { Rendition } from '../../app/model/file-view';
import type { Side } from '../../app/model/report';
import type { Hit } from '../../app/model/search';
import type { Settings } from '../../app/model/settings';
import { useSettings } from '../settings/store';
import { comparisonPart } from './model';

export type ViewId = Settings['view'];

export interface LineTarget {
  side: Side;
  /** From 1, among the file's own lines. */
  line: number;
  /** The same place where the file is drawn in another way, such as reformatted. */
  shown?: { rendition: Rendition; line: number };
  /** What a search found on the line. */
  match?: Hit['match'];
}

/** A place in a file: a line, or its last change. */
export type Target = LineTarget | 'last-change';

/** Where the reader is. Every view shows this one position, and every command acts on it. */
export interface ReadingPosition {
  view: ViewId;
  /** The id of a file. */
  selected: number | null;
  /** Null for the file's first change. */
  target: Target | null;
  /** Counts the moves that a view has to follow, as against those that it made itself. */
  jumps: number;
}

export const useReading = comparisonPart((): ReadingPosition => ({
  view: useSettings.getState().view,
  selected: null,
  target: null,
  jumps: 0,
}));

export function jumpTo(position: Partial<ReadingPosition>): void {
  useReading.setState(({ jumps }) => ({ ...position, jumps: jumps + 1 }));
}

/** A view says where the reader has moved in it. */
export function reportPosition(selected: number | null, target: LineTarget | null): void {
  const now = useReading.getState();
  if (now.selected !== selected || JSON.stringify(now.target) !== JSON.stringify(target))
    useReading.setState({ selected, target });
}

let lineInView: (() => LineTarget | null) | null = null;

/** The open view offers the line that it shows for the position. Returns a function that withdraws the offer. */
export function offerLine(line: () => LineTarget | null): () => void {
  lineInView = line;
  return () => void (lineInView === line && (lineInView = null));
}

/** A change starts on another line in the other layout, so a position that names no line takes the one in view. */
export function pinPosition(): void {
  const { selected, target } = useReading.getState();
  const line = target === null || target === 'last-change' ? lineInView?.() : null;
  if (line) reportPosition(selected, line);
}
