import { CONTEXT_LINES } from '../../app/model/changes';
import { shownLine } from '../comparison/shown-line';
import { stepFile, useListing } from '../tree/listed-files';
import { nextListed } from '../tree/reading-order';
import { choosePresentation, isCollapsed, reveal, setCollapsed } from '../comparison/choices';
import { useLoaded } from './loaded-files';
import {
  HEADER_HEIGHT,
  LINE_HEIGHT,
  START,
  acceptSize,
  currentSpot,
  edgeOfSight,
  elementAt,
  isInSight,
  isResized,
  readAt,
  giveUpMove,
  land,
  linesInSight,
  scroller,
  setCursor,
  usePlace,
  withRows,
} from './place';
import { type PageRow, startsChange } from './rows';
import { sectionHeights, sectionRows, sections } from './sections';
import { FILE_LIST, type PageSpot, rowIndexAt } from './slices';
import { type Target, useReading } from '../comparison/position';

const takesCursor = (row: PageRow) => row.kind !== 'facts' && row.kind !== 'intro' && row.kind !== 'end';

/** Puts the cursor on the row of the reading position, and scrolls only if the row is not well in sight. */
function showRow(spot: PageSpot): void {
  const page = scroller()?.getBoundingClientRect();
  const box = elementAt(spot)?.getBoundingClientRect();
  usePlace.setState({ cursor: spot });
  if (!page || !box || box.top < page.top + HEADER_HEIGHT || box.bottom > page.bottom - 4 * LINE_HEIGHT)
    land(spot, (page?.height ?? 0) / 4);
}

function rowOfTarget(section: number, rows: readonly PageRow[], target: Target): PageRow | undefined {
  const view = useLoaded.getState().files.get(section)?.view;
  if (target === 'last-change' || view?.kind !== 'text') return rows.findLast(startsChange);
  const line = shownLine(view, target);
  if (line === null) {
    // What was found is in the file's own text alone.
    if (target.match) choosePresentation(section, 'raw');
    return undefined;
  }
  const holdsLine = (row: PageRow) => row.kind === 'line' && row[target.side] === line - 1;
  if (!rows.some(holdsLine))
    reveal(section, { side: target.side, start: line - 1 - CONTEXT_LINES, end: line + CONTEXT_LINES });
  return sectionRows(section).find(holdsLine);
}

/** Shows the reading position. Where the page does not hold its file, the position moves on to one that it does. */
export function showPosition(): void {
  const { selected: section, target } = useReading.getState();
  if (section === null || !sections().includes(section)) {
    const next = section === null ? undefined : nextListed(useListing.getState(), section)?.id;
    const spot = next === undefined ? START : { section: next, at: sectionRows(next)[0]!.at };
    giveUpMove();
    setCursor(spot);
    return land(spot);
  }
  if (target !== null && target !== 'last-change' && isCollapsed(section)) setCollapsed(section, false);
  withRows(section, (rows) => {
    const first = rows.findIndex(startsChange);
    // A file opens at its top, unless its first change would then be out of sight.
    const row = (target && rowOfTarget(section, rows, target)) ?? (first > linesInSight() / 3 ? rows[first] : null);
    if (row) showRow({ section, at: row.at });
    else {
      usePlace.setState({ cursor: { section, at: (rows[first] ?? rows[0]!).at } });
      land({ section, at: rows[0]!.at });
    }
  });
}

/** Call it when the rows have changed, but are not drawn yet. The line being read stays where it is in the window. */
export function holdPosition(): void {
  const { selected: section, target } = useReading.getState();
  if (section === null || usePlace.getState().unfinished) return;
  if (!sections().includes(section)) return showPosition();
  const rows = sectionRows(section);
  if (rows[0]!.kind === 'loading') return;
  const drawn = scroller()?.querySelector<HTMLElement>('.page-row.cursor') ?? undefined;
  const ofLine = target && !isCollapsed(section) ? rowOfTarget(section, rows, target) : undefined;
  const row = ofLine ?? (drawn && (rows.find(startsChange) ?? rows[0]));
  if (!row) return;
  const spot = { section, at: row.at };
  usePlace.setState({ cursor: spot });
  land(spot, isInSight(drawn) ? Math.max(0, drawn!.getBoundingClientRect().top - edgeOfSight()) : 0);
}

/** Keeps the row being read in sight when the pane has another size. */
export function followSize(): void {
  if (!scroller() || !isResized()) return;
  acceptSize();
  const { cursor, top } = usePlace.getState();
  if (cursor) showRow(cursor);
  else land(top);
}

export function stepChange(step: 1 | -1): void {
  const { section, at } = currentSpot();
  const rows = sectionRows(section);
  const row =
    step === 1
      ? rows.find((each) => each.at > at && startsChange(each))
      : rows.findLast((each) => each.at < at && startsChange(each));
  if (!row) return stepFile(step, step === 1 || section === FILE_LIST ? null : 'last-change');
  giveUpMove();
  readAt({ section, at: row.at });
  showRow({ section, at: row.at });
}

export function stepRow(step: 1 | -1): void {
  const from = currentSpot();
  const ids = sections();
  const stays = from !== usePlace.getState().cursor;
  for (let index = ids.indexOf(from.section); ids[index] !== undefined; index += step) {
    const section = ids[index]!;
    const rows = sectionRows(section);
    let at =
      section === from.section ? rowIndexAt(rows, from.at) + (stays ? 0 : step) : step === 1 ? 0 : rows.length - 1;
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

const sum = (heights: number[]) => heights.reduce((lines, height) => lines + height, 0);

/** Goes to a position from 0 to 1 along the whole page. */
export function goToPosition(position: number): void {
  if (position >= 1) return goToEnd();
  const [ids, heights] = [sections(), sectionHeights()];
  let line = position * (sum(heights) - 1);
  let index = 0;
  while (index < ids.length - 1 && line >= heights[index]!) line -= heights[index++]!;
  const section = ids[index]!;
  const part = Math.min(0.999, line / heights[index]!);
  withRows(section, (rows) => {
    const spot = { section, at: rows[Math.floor(part * rows.length)]!.at };
    setCursor(spot);
    land(spot);
  });
}

export function scrollBarOfPage(): { position: number; shownPart: number } {
  const { top } = usePlace.getState();
  const [heights, index] = [sectionHeights(), sections().indexOf(top.section)];
  const rows = index < 0 ? null : sectionRows(top.section);
  const above = rows ? sum(heights.slice(0, index)) + (heights[index]! * rowIndexAt(rows, top.at)) / rows.length : 0;
  const total = sum(heights);
  return { position: above / total, shownPart: linesInSight() / (total + linesInSight()) };
}
