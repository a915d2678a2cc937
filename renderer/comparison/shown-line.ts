// Between a file's own lines and those that are drawn, which may be reformatted.
import type { Position, TextView } from '../../app/model/file-view';
import type { Side } from '../../app/model/report';
import type { LineTarget } from './position';

const keepsLines = ({ rendition }: TextView) => rendition === null || rendition === 'decoded';

/** Where a search's match is drawn. Reformatting moves only white space, so the other characters are counted. */
export function shownMatch(view: TextView, { side, line, match }: LineTarget): [Position, Position] | null {
  if (!match) return null;
  if (keepsLines(view))
    return [
      [line - 1, match.columns[0]],
      [line - 1, match.columns[1]],
    ];
  const first = view.lineStarts?.[side][line - 1];
  if (first === undefined) return null;
  const lines = view.text[side].split('\n');
  function characterAt(count: number): Position {
    for (let at = first!; at < lines.length; at++) {
      for (const { index, 0: word } of lines[at]!.matchAll(/\S+/g)) {
        if (count < word.length) return [at, index + count];
        count -= word.length;
      }
    }
    return [first!, 0];
  }
  const [start, end] = match.withoutSpace;
  const [lastLine, lastColumn] = characterAt(Math.max(start, end - 1));
  return [characterAt(start), [lastLine, lastColumn + 1]];
}

/** The drawn line, from 1, that a target stands for. Null where the view has none. */
export function shownLine(view: TextView, target: LineTarget): number | null {
  const { side, line, shown } = target;
  if (shown?.rendition === view.rendition) return shown.line;
  if (keepsLines(view)) return line;
  const starts = view.lineStarts?.[side];
  if (!starts) return null;
  const match = shownMatch(view, target);
  if (match) return match[0][0] + 1;
  const [first, end] = [starts[line - 1] ?? 0, starts[line] ?? Infinity];
  const change = view.changes.find((each) => each[`${side}Start`] >= first && each[`${side}Start`] < end);
  return (change?.[`${side}Start`] ?? first) + 1;
}

/** The target that stands for a drawn line. */
export function targetAt(view: TextView, side: Side, line: number): LineTarget {
  if (keepsLines(view)) return { side, line };
  const own = Math.max(1, (view.lineStarts?.[side].findLastIndex((start) => start < line) ?? 0) + 1);
  return { side, line: own, shown: { rendition: view.rendition!, line } };
}
