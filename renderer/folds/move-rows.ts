import type { FileFolds } from '../../app/model/folds';
import { runAt } from '../../app/model/runs';
import { SIDES, type Side } from '../../app/model/report';
import { type SymbolChange, moveText } from '../../app/model/roles';
import type { PageRow } from '../changes/rows';
import { type OpenedRows, isOpened } from './fold-rows';

/** Puts one row in the place of each function that only moved or was reindented. */
export function collapseMoves(
  rows: readonly PageRow[],
  moves: readonly SymbolChange[],
  folds: FileFolds,
  opened: OpenedRows,
): PageRow[] {
  const rangesOn = (side: Side) =>
    moves
      .flatMap((symbol) => (symbol[side] ? { start: symbol[side][0], end: symbol[side][1], symbol } : []))
      .toSorted((a, b) => a.start - b.start);
  const ranges = { old: rangesOn('old'), new: rangesOn('new') };
  function moveOf(row: PageRow, next: PageRow | undefined): SymbolChange | undefined {
    if (row.kind !== 'line' || next?.kind === 'note' || isOpened(row, opened)) return undefined;
    const lines = SIDES.flatMap((side) => (row[side] === null ? [] : { side, line: row[side] }));
    if (lines.some(({ side, line }) => runAt(folds[side], line)?.note === 'finding')) return undefined;
    const symbols = new Set(lines.map(({ side, line }) => runAt(ranges[side], line)?.symbol));
    return symbols.size === 1 ? [...symbols][0] : undefined;
  }
  const owners = rows.map((row, index) => moveOf(row, rows[index + 1]));
  const result: PageRow[] = [];
  for (let first = 0, end = 0; first < rows.length; first = end) {
    const symbol = owners[first];
    do end++;
    while (symbol && owners[end] === symbol);
    const stretch = rows.slice(first, end);
    const [head] = stretch;
    if (!symbol || stretch.length < 2 || !stretch.some((row) => row.kind === 'line' && row.change)) {
      for (const row of stretch) result.push(row);
      continue;
    }
    const side = stretch.some((row) => row.kind === 'line' && row.new !== null) ? 'new' : 'old';
    result.push({
      kind: 'fold',
      at: head!.at,
      last: stretch.at(-1)!.at,
      text: `${symbol.kind} ${symbol.name} ${moveText(symbol, side)}`,
    });
  }
  return result;
}
