import type { PageRow } from './rows';

/** The id of the section that lists the changed files. Every other section has the id of its file. */
export const FILE_LIST = -1;

/** A place on the page: a section, and the `at` of a row in it. */
export interface PageSpot {
  section: number;
  at: number;
}

export interface Slice {
  section: number;
  rows: readonly PageRow[];
}

/** The part of the page that is in the document, measured in lines from a spot. */
export interface SliceExtent {
  around: PageSpot;
  before: number;
  after: number;
}

/** The first row at or after a place, or else the last. */
export function rowIndexAt(rows: readonly PageRow[], at: number): number {
  let [low, high] = [0, rows.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rows[middle]!.at < at) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** No row is lower than this many lines; the end of a section brings the next header with it. */
const heightOf = (row: PageRow) => (row.kind === 'loading' ? row.lines : row.kind === 'end' ? 2 : 1);

export function slicesOf(
  sections: readonly number[],
  sectionRows: (section: number) => readonly PageRow[],
  extent: SliceExtent,
): Slice[] {
  const found = sections.indexOf(extent.around.section);
  const middle = Math.max(0, found);
  let { before, after } = extent;
  const sliceAt = (index: number, start: number): Slice => {
    const rows = sectionRows(sections[index]!);
    let [from, to] = [Math.min(start, rows.length), Math.min(start, rows.length)];
    while (index <= middle && from > 0 && before > 0) before -= heightOf(rows[--from]!);
    while (index >= middle && to < rows.length && after > 0) after -= heightOf(rows[to++]!);
    return { section: sections[index]!, rows: rows.slice(from, to) };
  };
  const slices = [sliceAt(middle, found < 0 ? 0 : rowIndexAt(sectionRows(sections[middle]!), extent.around.at))];
  for (let index = middle - 1; index >= 0 && before > 0; index--) slices.unshift(sliceAt(index, Infinity));
  for (let index = middle + 1; index < sections.length && after > 0; index++) slices.push(sliceAt(index, 0));
  return slices;
}
