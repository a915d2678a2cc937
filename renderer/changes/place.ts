// The reading position as rows of the page. Only the rows around it are in the document, at their natural heights:
// a release can run to more pixels than the browser will lay out.
import type { PageRow } from './rows';
import { sectionRows } from './sections';
import { type SliceExtent, FILE_LIST, type PageSpot, rowIndexAt } from './slices';
import { useLoaded } from './loaded-files';
import { comparisonPart } from '../comparison/model';
import { type LineTarget, reportPosition } from '../comparison/position';
import { targetAt } from '../comparison/shown-line';
import type { Side } from '../../app/model/report';

export const PAGE_ID = 'changes-page';
export const LINE_HEIGHT = 20;
/** Of a section's sticky header, as in changes.css. */
export const HEADER_HEIGHT = 38;
const SPARE_LINES = 30;

interface Place {
  /** The first row in sight. */
  top: PageSpot;
  extent: SliceExtent;
  /** A new one asks for `top` to be put this far below the header. */
  landing: { offset: number };
  /** The row of the reading position. It is null once that is scrolled away, and the position then follows `top`. */
  cursor: PageSpot | null;
  /** A move into a file that has not been loaded yet, to be made again when it has. */
  unfinished: { section: number; again(): void } | null;
}

export const linesInSight = () => Math.ceil(innerHeight / LINE_HEIGHT);
const extentAround = (around: PageSpot): SliceExtent => ({
  around,
  before: SPARE_LINES,
  after: SPARE_LINES + linesInSight(),
});
export const START: PageSpot = { section: FILE_LIST, at: -1 };

export const usePlace = comparisonPart<Place>(() => ({
  top: START,
  extent: extentAround(START),
  landing: { offset: 0 },
  cursor: null,
  unfinished: null,
}));

export const scroller = () => document.getElementById(PAGE_ID);
export const rowElements = () => [...(scroller()?.querySelectorAll<HTMLElement>('[data-at]') ?? [])];
export const edgeOfSight = () => scroller()!.getBoundingClientRect().top + HEADER_HEIGHT;

export function spotOf(row: HTMLElement): PageSpot {
  return { section: Number(row.parentElement!.dataset.section), at: Number(row.dataset.at) };
}

/** The row at a spot, or the next one in its section. */
export function elementAt({ section, at }: PageSpot): HTMLElement | undefined {
  const rows = sectionRows(section);
  const selector = `[data-section="${section}"] > [data-at="${rows[rowIndexAt(rows, at)]!.at}"]`;
  return scroller()?.querySelector<HTMLElement>(selector) ?? undefined;
}

export function isInSight(row: HTMLElement | undefined): boolean {
  const box = row?.getBoundingClientRect();
  return box !== undefined && box.bottom >= edgeOfSight() && box.top < scroller()!.getBoundingClientRect().bottom;
}

/** What commands act on: the cursor, or else the top of the page. */
export function currentSpot(): PageSpot {
  const { cursor, top } = usePlace.getState();
  return cursor ?? top;
}

/** The line at a spot, or the next one below it. Null above a file's lines. */
export function lineAtSpot({ section, at }: PageSpot, preferred: Side = 'new'): LineTarget | null {
  const view = useLoaded.getState().files.get(section)?.view;
  if (view?.kind !== 'text' || at < -1) return null;
  const rows = sectionRows(section);
  let index = rowIndexAt(rows, at);
  while (rows[index]?.kind === 'note') index--;
  while (rows[index] && rows[index]!.kind !== 'line') index++;
  const row = rows[index];
  if (row?.kind !== 'line') return null;
  const side = row.new === null || (preferred === 'old' && row.old !== null) ? 'old' : 'new';
  return targetAt(view, side, row[side]! + 1);
}

/** Makes a spot the reading position. The list of files belongs to no file. */
export function readAt(spot: PageSpot, preferred?: Side): void {
  reportPosition(spot.section === FILE_LIST ? null : spot.section, lineAtSpot(spot, preferred));
}

/** The user has moved to a row. */
export function setCursor(cursor: PageSpot, preferred?: Side): void {
  usePlace.setState({ cursor });
  readAt(cursor, preferred);
}

export function land(top: PageSpot, offset = 0): void {
  // Only what is in sight is drawn at first. The spare rows follow in the next frame.
  const extent = { around: top, before: Math.ceil(offset / LINE_HEIGHT) + 2, after: linesInSight() };
  usePlace.setState({ top, extent, landing: { offset } });
}

/** Calls `move` with a section's rows now, and once more if they are yet to be loaded. */
export function withRows(section: number, move: (rows: readonly PageRow[]) => void): void {
  const rows = sectionRows(section);
  usePlace.setState({
    unfinished: rows[0]!.kind === 'loading' ? { section, again: () => withRows(section, move) } : null,
  });
  move(rows);
}

export function giveUpMove(): void {
  if (usePlace.getState().unfinished) usePlace.setState({ unfinished: null });
}

let knownSize = '';
const sizeOfPane = () => `${scroller()!.parentElement!.offsetWidth} ${scroller()!.parentElement!.offsetHeight}`;
export const isResized = () => sizeOfPane() !== knownSize;
export const acceptSize = () => void (knownSize = sizeOfPane());

/** Moves the rows in the document along with the scroll, and the reading position with them. */
export function followScroll(): void {
  const page = scroller();
  // Lines that wrap anew scroll the page, but the user has not moved.
  if (!page || isResized()) return;
  const edge = edgeOfSight();
  const first = rowElements().find(
    (row) =>
      row.getBoundingClientRect().bottom > edge + 1 ||
      (row.offsetHeight === 0 && row.getBoundingClientRect().top > edge - 1),
  );
  if (!first) return;
  const top = spotOf(first);
  const { around, before, after } = usePlace.getState().extent;
  // While it is being dragged, a selection needs all of its rows in the document.
  const holdsSelection = page.matches(':active') && !getSelection()!.isCollapsed;
  const more = (pixels: number) => (pixels < SPARE_LINES * LINE_HEIGHT ? SPARE_LINES : 0);
  const grown = {
    around,
    before: before + more(page.scrollTop),
    after: after + more(page.scrollHeight - page.scrollTop - page.clientHeight),
  };
  usePlace.setState({ top, extent: holdsSelection ? grown : extentAround(top) });
  const { cursor, unfinished } = usePlace.getState();
  if (unfinished || (cursor && isInSight(elementAt(cursor)))) return;
  usePlace.setState({ cursor: null });
  readAt(top);
}
