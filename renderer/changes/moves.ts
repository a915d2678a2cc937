import { CONTEXT_LINES } from '../../app/model/changes';
import type { Target } from '../comparison/navigation';
import { shownLine } from '../comparison/shown-line';
import { stepFile } from '../tree/listed-files';
import { reveal, setCollapsed } from './choices';
import { useLoaded } from './loaded-files';
import {
  HEADER_HEIGHT,
  LINE_HEIGHT,
  currentSpot,
  elementAt,
  giveUpMove,
  land,
  linesInSight,
  scroller,
  setCursor,
  usePlace,
  withRows,
} from './place';
import { type Row, startsChange } from './rows';
import { linesIn, rowsOf, sections } from './sections';
import { FILE_LIST, type Spot, indexAt } from './slices';

const takesCursor = (row: Row) => row.kind !== 'facts' && row.kind !== 'intro' && row.kind !== 'end';

/** Puts the cursor on a row, and scrolls only if the row is not well in sight. */
function showRow(spot: Spot): void {
  const page = scroller()?.getBoundingClientRect();
  const box = elementAt(spot)?.getBoundingClientRect();
  setCursor(spot);
  if (!page || !box || box.top < page.top + HEADER_HEIGHT || box.bottom > page.bottom - 4 * LINE_HEIGHT)
    land(spot, (page?.height ?? 0) / 4);
}

function rowOfTarget(section: number, rows: readonly Row[], target: Target): Row | undefined {
  const view = useLoaded.getState().files.get(section)?.view;
  if (target === 'last-change' || view?.kind !== 'text') return rows.findLast(startsChange);
  const line = shownLine(view, target);
  if (line === null) return undefined;
  const holdsLine = (row: Row) => row.kind === 'line' && row[target.side] === line - 1;
  if (!rows.some(holdsLine))
    reveal(section, { side: target.side, start: line - 1 - CONTEXT_LINES, end: line + CONTEXT_LINES });
  return rowsOf(section).find(holdsLine);
}

export function goToFile(section: number, target: Target | null): void {
  if (!sections().includes(section)) return;
  if (target !== null && target !== 'last-change') setCollapsed(section, false);
  withRows(section, (rows) => {
    const row = target && rowOfTarget(section, rows, target);
    if (row) return showRow({ section, at: row.at });
    setCursor({ section, at: (rows.find(startsChange) ?? rows[0]!).at });
    land({ section, at: rows[0]!.at });
  });
}

export function stepChange(step: 1 | -1): void {
  const { section, at } = currentSpot();
  const rows = rowsOf(section);
  const row =
    step === 1
      ? rows.find((each) => each.at > at && startsChange(each))
      : rows.findLast((each) => each.at < at && startsChange(each));
  if (row) showRow({ section, at: row.at });
  else if (section === FILE_LIST) stepFromList();
  else stepFile(step, step === 1 ? null : 'last-change');
}

function stepFromList(): void {
  const first = sections()[1];
  if (first !== undefined) goToFile(first, null);
}

export function stepRow(step: 1 | -1): void {
  const from = currentSpot();
  const ids = sections();
  const stays = from !== usePlace.getState().cursor;
  for (let index = ids.indexOf(from.section); ids[index] !== undefined; index += step) {
    const section = ids[index]!;
    const rows = rowsOf(section);
    let at = section === from.section ? indexAt(rows, from.at) + (stays ? 0 : step) : step === 1 ? 0 : rows.length - 1;
    while (rows[at] && rows.length > 1 && !takesCursor(rows[at]!)) at += step;
    if (!rows[at]) continue;
    const spot = { section, at: rows[at]!.at };
    giveUpMove();
    setCursor(spot);
    const element = elementAt(spot);
    return element ? element.scrollIntoView({ block: 'nearest' }) : land(spot);
  }
}

export function goToEnd(): void {
  const section = sections().at(-1)!;
  withRows(section, (rows) => {
    const spot = { section, at: (rows.findLast(takesCursor) ?? rows[0]!).at };
    setCursor(spot);
    land(spot, Math.min(scroller()!.clientHeight * 0.7, 40 * LINE_HEIGHT));
  });
}

/** Goes to a position from 0 to 1 along the whole page. */
export function goToPosition(position: number): void {
  const ids = sections();
  if (position >= 1) return goToEnd();
  let line = position * (scrollRange().total - 1);
  let index = 0;
  while (index < ids.length - 1 && line >= linesIn(ids[index]!)) line -= linesIn(ids[index++]!);
  const section = ids[index]!;
  const part = Math.min(0.999, line / linesIn(section));
  withRows(section, (rows) => land({ section, at: rows[Math.floor(part * rows.length)]!.at }));
}

/** In lines: the whole page, and the part of it above the top. */
function scrollRange(): { total: number; above: number } {
  const { top } = usePlace.getState();
  const range = { total: 0, above: 0 };
  for (const section of sections()) {
    const rows = section === top.section ? rowsOf(section) : null;
    if (rows) range.above = range.total + (linesIn(section) * indexAt(rows, top.at)) / rows.length;
    range.total += linesIn(section);
  }
  return range;
}

export function scrollBarOfPage(): { position: number; shownPart: number } {
  const { total, above } = scrollRange();
  return { position: above / total, shownPart: linesInSight() / (total + linesInSight()) };
}
