// What can be done to the row at a spot, by key or by pointer.
import { type Side, pathOf } from '../../app/model/report';
import { fileById } from '../comparison/inner-archives';
import { type LineTarget, openFile, selectFile } from '../comparison/navigation';
import { writeNote } from '../review/store';
import { isCollapsed, reveal, setCollapsed, unfold, useChoices } from './choices';
import { useLoaded } from './loaded-files';
import type { GapRow, Row } from './rows';
import { rowsOf } from './sections';
import { FILE_LIST, type Spot, indexAt } from './slices';

export const EXPANDED_LINES = 20;

function rowAt({ section, at }: Spot): Row {
  const rows = rowsOf(section);
  return rows[indexAt(rows, at)]!;
}

/** The line at a spot, or the next one below it. */
function lineAt(spot: Spot, preferred: Side = 'new'): LineTarget | null {
  const row = rowsOf(spot.section).find((each) => each.at >= spot.at && (each.kind === 'line' || each.kind === 'note'));
  if (row?.kind === 'note') return { side: row.note.side, line: row.note.line };
  if (row?.kind !== 'line') return null;
  const side = row.new === null || (preferred === 'old' && row.old !== null && row.change) ? 'old' : 'new';
  return { side, line: row[side]! + 1 };
}

export function openInEditor(spot: Spot): void {
  const row = rowAt(spot);
  const line = lineAt(spot);
  if (row.kind === 'entry') openFile(row.file.id);
  else if (spot.section !== FILE_LIST)
    openFile(spot.section, line && { ...line, asShown: !useChoices.getState().raw.has(spot.section) });
}

export function noteAt(spot: Spot, preferred?: Side): void {
  const row = rowAt(spot);
  const loaded = useLoaded.getState().files.get(spot.section);
  if (!loaded) return;
  const { view, text } = loaded;
  const rendition = view.kind === 'text' ? view.rendition : null;
  const line = lineAt(spot, preferred) ?? { side: 'new', line: 1 };
  const place = row.kind === 'note' ? row.note : { path: pathOf(fileById(spot.section)!), ...line, rendition };
  writeNote(place, (place.rendition === rendition && text?.[place.side].line(place.line - 1)) || '');
}

/** Shows more of a gap, from its upper or its lower edge. */
export function expand(section: number, { hidden }: GapRow, edge: 'start' | 'end' | 'all'): void {
  const start = edge === 'end' ? Math.max(hidden.start, hidden.end - EXPANDED_LINES) : hidden.start;
  const end = edge === 'start' ? Math.min(hidden.end, hidden.start + EXPANDED_LINES) : hidden.end;
  reveal(section, { side: hidden.side, start, end });
}

export function activate(spot: Spot): void {
  const row = rowAt(spot);
  if (row.kind === 'entry') selectFile(row.file.id);
  else if (row.kind === 'note') noteAt(spot);
  else if (row.kind === 'fold') unfold(spot.section, [row.at, row.last]);
  else if (row.kind === 'gap') expand(spot.section, row, row.header === '' ? 'start' : 'end');
  else if (spot.section !== FILE_LIST && isCollapsed(spot.section)) setCollapsed(spot.section, false);
  else openInEditor(spot);
}
