// What a selection on the page holds. It comes from the page's rows, so it includes those that are not in the document.
import type { Side, Sides } from '../../app/model/report';
import type { PageRow } from './rows';
import type { PageSpot } from './slices';

/** A place in the text of a row. */
export interface PagePoint extends PageSpot {
  column: number;
}

export interface PageSelection {
  side: Side;
  anchor: PagePoint;
  focus: PagePoint;
}

export interface ShownFile {
  rows: readonly PageRow[];
  text: Sides<{ line(index: number): string }> | null;
  sideBySide: boolean;
}

/** `order` lists the page's sections. */
export const comparePoints = (order: readonly number[]) => (a: PagePoint, b: PagePoint) =>
  order.indexOf(a.section) - order.indexOf(b.section) || a.at - b.at || a.column - b.column;

/** The selected lines of one side. What a gap or a fold hides is not highlighted, and so is left out. */
export async function selectedText(
  { side, anchor, focus }: PageSelection,
  order: readonly number[],
  shownFile: (section: number) => Promise<ShownFile>,
): Promise<string> {
  const [from, to] = [anchor, focus].toSorted(comparePoints(order)) as [PagePoint, PagePoint];
  let result = '';
  for (const section of order.slice(order.indexOf(from.section), order.indexOf(to.section) + 1)) {
    const { rows, text, sideBySide } = await shownFile(section);
    const [first, last] = [section === from.section ? from.at : -Infinity, section === to.section ? to.at : Infinity];
    for (const row of rows) {
      if (row.kind !== 'line' || row.at < first || row.at > last) continue;
      // Inline, a line that both sides have is drawn from the new one.
      const own = sideBySide || row.change ? side : 'new';
      if (row[own] === null) continue;
      const line = `${text![own].line(row[own])}\n`;
      result += line.slice(row.at === first ? from.column : 0, row.at === last ? to.column : undefined);
    }
  }
  return result;
}
