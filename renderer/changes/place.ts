// Where the reader is on the page. Only the rows around that place are in the document, at their natural heights:
// a release can run to more pixels than the browser will lay out.
import { create } from 'zustand';
import { selectFile, useNavigation } from '../comparison/navigation';
import { onComparisonChange } from '../comparison/store';
import type { Row } from './rows';
import { rowsOf } from './sections';
import { type Extent, FILE_LIST, type Spot, indexAt } from './slices';
import { useLoaded } from './loaded-files';

export const PAGE_ID = 'changes-page';
export const LINE_HEIGHT = 20;
/** Of a section's sticky header, as in changes.css. */
export const HEADER_HEIGHT = 38;
const SPARE_LINES = 50;
/** A selection needs all of its rows in the document, up to this many. */
const MAX_SELECTED_LINES = 5000;

interface Place {
  /** The first row in sight. */
  top: Spot;
  extent: Extent;
  /** A new one asks for `top` to be put this far below the header. */
  landing: { offset: number };
  cursor: Spot | null;
}

export const linesInSight = () => Math.ceil(innerHeight / LINE_HEIGHT);
const extentAround = (around: Spot): Extent => ({ around, before: SPARE_LINES, after: SPARE_LINES + linesInSight() });
const START: Spot = { section: FILE_LIST, at: -1 };

export const usePlace = create<Place>(() => ({
  top: START,
  extent: extentAround(START),
  landing: { offset: 0 },
  cursor: null,
}));

/** A move into a file that has not been loaded yet, to be made again when it has. */
let unfinished: { section: number; again(): void } | null = null;
let isSelecting = false;

onComparisonChange(() => {
  unfinished = null;
  usePlace.setState(usePlace.getInitialState());
});
useLoaded.subscribe(({ files }) => unfinished && files.has(unfinished.section) && unfinished.again());

export const scroller = () => document.getElementById(PAGE_ID);
export const rowElements = () => [...(scroller()?.querySelectorAll<HTMLElement>('[data-at]') ?? [])];
export const edgeOfSight = () => scroller()!.getBoundingClientRect().top + HEADER_HEIGHT;

export function spotOf(row: HTMLElement): Spot {
  return { section: Number(row.parentElement!.dataset.section), at: Number(row.dataset.at) };
}

/** The row at a spot, or the next one in its section. */
export function elementAt({ section, at }: Spot): HTMLElement | undefined {
  const rows = rowsOf(section);
  const selector = `[data-section="${section}"] > [data-at="${rows[indexAt(rows, at)]!.at}"]`;
  return scroller()?.querySelector<HTMLElement>(selector) ?? undefined;
}

export function isInSight(row: HTMLElement | undefined): boolean {
  const box = row?.getBoundingClientRect();
  return box !== undefined && box.bottom >= edgeOfSight() && box.top < scroller()!.getBoundingClientRect().bottom;
}

/** What commands act on: the cursor while it is in sight, and otherwise the top of the page. */
export function currentSpot(): Spot {
  const { cursor, top } = usePlace.getState();
  return cursor && (unfinished?.section === cursor.section || isInSight(elementAt(cursor))) ? cursor : top;
}

/** True while the page itself is changing the selected file, and so need not go there. */
export const isPageSelecting = () => isSelecting;

function selectInTree({ section }: Spot): void {
  if (section === FILE_LIST || section === useNavigation.getState().selected) return;
  isSelecting = true;
  selectFile(section);
  isSelecting = false;
}

export function setCursor(cursor: Spot): void {
  usePlace.setState({ cursor });
  selectInTree(cursor);
}

export function land(top: Spot, offset = 0): void {
  usePlace.setState({ top, extent: extentAround(top), landing: { offset } });
}

/** Calls `move` with a section's rows now, and once more if they are yet to be loaded. */
export function withRows(section: number, move: (rows: readonly Row[]) => void): void {
  const rows = rowsOf(section);
  unfinished = rows[0]!.kind === 'loading' ? { section, again: () => withRows(section, move) } : null;
  move(rows);
}

export function giveUpMove(): void {
  unfinished = null;
}

/** Moves the rows in the document along with the scroll, and the tree's selection with them. */
export function followScroll(): void {
  const page = scroller();
  if (!page) return;
  const edge = edgeOfSight();
  const first = rowElements().find(
    (row) =>
      row.getBoundingClientRect().bottom > edge + 1 ||
      (row.offsetHeight === 0 && row.getBoundingClientRect().top > edge - 1),
  );
  if (!first) return;
  const top = spotOf(first);
  const { around, before, after } = usePlace.getState().extent;
  const selection = getSelection()!;
  const holdsSelection =
    !selection.isCollapsed && page.contains(selection.anchorNode) && before + after < MAX_SELECTED_LINES;
  const more = (pixels: number) => (pixels < SPARE_LINES * LINE_HEIGHT ? SPARE_LINES : 0);
  const grown = {
    around,
    before: before + more(page.scrollTop),
    after: after + more(page.scrollHeight - page.scrollTop - page.clientHeight),
  };
  usePlace.setState({ top, extent: holdsSelection ? grown : extentAround(top) });
  selectInTree(currentSpot());
}
