// What a selection on the page holds. It comes from the files' texts, so it includes the lines that are not drawn.
import type { Position } from '../../app/model/file-view';
import type { Side, Sides } from '../../app/model/report';
import type { PageRow } from './rows';
import { rowIndexAt } from './slices';

const END: Position = [Infinity, 0];

/** One end of a selection, as a place on each side of its file. */
export interface SelectionEnd extends Sides<Position> {
  file: number;
}

export const wholeOfFile = (file: number): [SelectionEnd, SelectionEnd] => [
  { file, old: [0, 0], new: [0, 0] },
  { file, old: END, new: END },
];

/** `column` counts in the row's line on `side`. A row without a line stands for the start of the next that has one. */
export function placesAt(rows: readonly PageRow[], at: number, side: Side, column: number): Sides<Position> {
  const row = rows.slice(rowIndexAt(rows, at)).find((each) => each.kind === 'line');
  if (!row) return { old: END, new: END };
  const on = (each: Side): Position => {
    const line = row[each];
    if (line !== null) return [line, row.at === at && (each === side || !row.change) ? column : 0];
    const isPaired =
      each === 'old' ||
      rows.some(
        (other) => other.kind === 'line' && other.change === row.change && other.old !== null && other.new !== null,
      );
    return [row.change![isPaired ? (`${each}End` as const) : 'newStart'], 0];
  };
  return { old: on('old'), new: on('new') };
}

interface Lines {
  lineCount: number;
  line(index: number): string;
}

function between(text: Lines, from: Position, to: Position): string {
  const lines: string[] = [];
  for (let line = from[0]; line <= Math.min(to[0], text.lineCount); line++)
    lines.push(text.line(line).slice(line === from[0] ? from[1] : 0, line === to[0] ? to[1] : undefined));
  return lines.join('\n');
}

/** The text of one side between two ends, in either order. `order` lists the page's files. */
export async function selectedText(
  ends: [SelectionEnd, SelectionEnd],
  side: Side,
  order: readonly number[],
  textOf: (file: number) => Promise<Sides<Lines> | null>,
): Promise<string> {
  const [from, to] = ends.toSorted(
    (a, b) => order.indexOf(a.file) - order.indexOf(b.file) || a[side][0] - b[side][0] || a[side][1] - b[side][1],
  ) as typeof ends;
  let result = '';
  for (const file of order.slice(order.indexOf(from.file), order.indexOf(to.file) + 1)) {
    const text = (await textOf(file))?.[side];
    if (text) result += between(text, file === from.file ? from[side] : [0, 0], file === to.file ? to[side] : END);
  }
  return result;
}
