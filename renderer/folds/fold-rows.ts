import { FOLDS, FOLD_KINDS, type FileFolds, type FoldLines, type Run, foldCount } from '../../app/model/folds';
import { runAt } from '../../app/model/runs';
import { SIDES, type Side } from '../../app/model/report';
import { plural } from '../../app/model/wording';
import type { FoldRow, SideLines, PageRow } from '../changes/rows';

/** A first and a last `at` of the page's rows. */
export type RowSpan = readonly [first: number, last: number];

export interface OpenedRows {
  spans: readonly RowSpan[];
  lines: readonly SideLines[];
}

const isChanged = (row: PageRow) => row.kind === 'line' && row.change !== null;

function runOf(row: PageRow, side: Side, folds: FileFolds): Run | undefined {
  return row.kind === 'line' && row.change && row[side] !== null ? runAt(folds[side], row[side]) : undefined;
}

export function isOpened(row: PageRow, { spans, lines }: OpenedRows): boolean {
  if (spans.some(([first, last]) => row.at >= first && row.at <= last)) return true;
  return (
    row.kind === 'line' &&
    lines.some(
      ({ side, start, end }) => end === Infinity || ((row[side] ?? -1) >= Math.max(0, start) && row[side]! < end),
    )
  );
}

function foldRow(rows: PageRow[], folds: FileFolds): FoldRow & { at: number } {
  const lines: FoldLines = {};
  const builds = new Set<string>();
  for (const side of SIDES) {
    for (const row of rows) {
      const run = runOf(row, side, folds);
      if (run?.fold) lines[run.fold] = (lines[run.fold] ?? 0) + 1;
      if (run?.builds) builds.add(run.builds[0]!);
    }
  }
  return { kind: 'fold', at: rows[0]!.at, last: rows.at(-1)!.at, text: foldText(lines, [...builds]) };
}

export function foldText(lines: FoldLines, builds: string[] = []): string {
  const kinds = FOLD_KINDS.filter((kind) => lines[kind]);
  const total = kinds.reduce((sum, kind) => sum + lines[kind]!, 0);
  const parts = kinds.map((kind) => (kinds.length > 1 ? foldCount(kind, lines[kind]!) : FOLDS[kind].name));
  return `${plural(total, 'folded line')}: ${parts.join(', ')}${builds.length > 0 ? ` (as in ${builds.join(', ')})` : ''}`;
}

/** Puts one row in the place of each stretch of folded lines. A hunk that is folded whole takes its context with it. */
export function collapseFolds(rows: readonly PageRow[], folds: FileFolds, opened: OpenedRows): PageRow[] {
  const isToRead = (row: PageRow) => runOf(row, 'old', folds)?.fold === null || runOf(row, 'new', folds)?.fold === null;
  const canHide = rows.map(
    (row, at) =>
      row.kind !== 'note' &&
      row.kind !== 'fold' &&
      rows[at + 1]?.kind !== 'note' &&
      !isToRead(row) &&
      !isOpened(row, opened),
  );
  const result: PageRow[] = [];
  let hidden: PageRow[] = [];
  const flush = () => {
    // One line takes no more room than the row that would stand for it, but a file with nothing to read shows none.
    if (hidden.length > 0)
      result.push(
        hidden.length > 1 || (!folds.needsReading && isChanged(hidden[0]!)) ? foldRow(hidden, folds) : hidden[0]!,
      );
    hidden = [];
  };
  for (let start = 0, end = 1; start < rows.length; start = end++) {
    while (end < rows.length && rows[end]!.kind !== 'gap') end++;
    const isWhole =
      !canHide.slice(start, end).includes(false) &&
      (rows.slice(start, end).some(isChanged) || (end - start === 1 && hidden[0]?.kind === 'gap'));
    for (let at = start; at < end; at++) {
      const row = rows[at]!;
      if (isWhole || (canHide[at] && isChanged(row))) {
        hidden.push(row);
      } else {
        const resumes = hidden.length > 1 && row.kind === 'line' && row.change !== null;
        flush();
        result.push(resumes ? { ...row, resumes } : row);
      }
    }
  }
  flush();
  return result;
}
