// What can be done to the row at a spot, by key or by pointer.
import { pathOf } from '../../app/model/report';
import { fileById } from '../comparison/inner-archives';
import { showInEditor, selectFile } from '../comparison/navigation';
import { writeNote } from '../review/store';
import { isCollapsed, reveal, setCollapsed, unfold } from '../comparison/choices';
import { useLoaded } from './loaded-files';
import type { GapRow, PageRow } from './rows';
import { sectionRows } from './sections';
import { FILE_LIST, type PageSpot, rowIndexAt } from './slices';
import { placeOfFile } from '../../app/model/review';
import { useReading } from '../comparison/position';
import { shownLine } from '../comparison/shown-line';
import { showPosition } from './moves';
import { lineAtSpot, scroller } from './place';

export const EXPANDED_LINES = 20;

function rowAt({ section, at }: PageSpot): PageRow {
  const rows = sectionRows(section);
  return rows[rowIndexAt(rows, at)]!;
}

/** The line of the reading position, where that is this spot's file. */
function lineBeingRead(spot: PageSpot) {
  const { selected, target } = useReading.getState();
  return selected === spot.section && target !== 'last-change' && target ? target : lineAtSpot(spot);
}

export function openInEditor(spot: PageSpot): void {
  const row = rowAt(spot);
  // The editor takes the focus that the page leaves behind.
  scroller()?.focus();
  if (row.kind === 'entry') showInEditor(row.file.id);
  else if (spot.section !== FILE_LIST) showInEditor(spot.section, lineBeingRead(spot));
}

/** On the spot's line, or on the file itself where no line is shown. */
export function noteAt(spot: PageSpot): void {
  const row = rowAt(spot);
  const file = row.kind === 'entry' ? row.file : fileById(spot.section);
  if (!file) return;
  const { view, text } = useLoaded.getState().files.get(spot.section) ?? {};
  const target = ['line', 'gap'].includes(row.kind) ? lineBeingRead(spot) : null;
  const line = target && view?.kind === 'text' && shownLine(view, target);
  const rendition = view?.kind === 'text' ? view.rendition : null;
  const onLine = line ? { path: pathOf(file), side: target.side, line, rendition } : placeOfFile(pathOf(file));
  const place = row.kind === 'note' ? row.note : onLine;
  writeNote(place, (place.line > 0 && place.rendition === rendition && text?.[place.side].line(place.line - 1)) || '');
}

/** Shows more of a gap, from its upper or its lower edge. */
export function expand(section: number, { hidden }: GapRow, edge: 'start' | 'end' | 'all'): void {
  const start = edge === 'end' ? Math.max(hidden.start, hidden.end - EXPANDED_LINES) : hidden.start;
  const end = edge === 'start' ? Math.min(hidden.end, hidden.start + EXPANDED_LINES) : hidden.end;
  reveal(section, { side: hidden.side, start, end });
}

export function activate(spot: PageSpot): void {
  const row = rowAt(spot);
  if (row.kind === 'entry') selectFile(row.file.id);
  else if (row.kind === 'note') noteAt(spot);
  else if (row.kind === 'fold') unfold(spot.section, [row.at, row.last]);
  else if (row.kind === 'gap') expand(spot.section, row, row.header === '' ? 'start' : 'end');
  else if (spot.section !== FILE_LIST && isCollapsed(spot.section)) {
    setCollapsed(spot.section, false);
    showPosition();
  } else openInEditor(spot);
}
