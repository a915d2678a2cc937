// What the editor needs besides an `InlineText` to draw it as a diff: its colours, its numbers and its selection.
import type { Selection, editor } from 'monaco-editor/editor';
import type { ShownChange } from '../../app/model/file-view';
import { SIDES, type Side } from '../../app/model/report';
import { toRange } from './diff-provider';
import type { InlineText } from './inline-text';
import { monaco } from './monaco';

const TONES = { old: 'removed', new: 'added' };
const RULER_COLOURS = { old: 'diffEditorOverview.removedForeground', new: 'diffEditorOverview.insertedForeground' };
const BLANK = '\u00a0';

export function changeDecorations(inline: InlineText, changes: readonly ShownChange[]): editor.IModelDeltaDecoration[] {
  return SIDES.flatMap((side) => {
    const tone = TONES[side];
    const ofLines = {
      isWholeLine: true,
      className: `${tone}-line`,
      marginClassName: `${tone}-margin`,
      linesDecorationsClassName: `${tone}-sign`,
      overviewRuler: { color: { id: RULER_COLOURS[side] }, position: monaco.editor.OverviewRulerLane.Full },
    };
    const ofWords = { className: `${tone}-word`, shouldFillLineOnLineBreak: true, zIndex: 1 };
    return changes.flatMap((change) => {
      const [start, end] = [change[`${side}Start`], change[`${side}End`]];
      if (start === end) return [];
      const shift = inline.rowOf(side, start + 1) - (start + 1);
      return [
        { range: new monaco.Range(start + 1 + shift, 1, end + shift, Number.MAX_SAFE_INTEGER), options: ofLines },
        ...change.words.map(({ [side]: [from, to] }) => ({
          range: toRange([
            [from[0] + shift, from[1]],
            [to[0] + shift, to[1]],
          ]),
          options: ofWords,
        })),
      ];
    });
  });
}

/** The numbers of a line, in one column for each side that has lines. `rows` counts the lines of the merged text. */
export function numbersOf(inline: InlineText, rows: number, row: number): string {
  const [ends, lines] = [inline.linesAt(rows + 1), inline.linesAt(row)];
  const width = Math.max(3, String(rows).length) + 2;
  return SIDES.filter((side) => ends[side]! > 1)
    .map((side) => String(lines[side] ?? '').padStart(width, BLANK))
    .join('');
}

/** In characters. */
export const numbersWidth = (inline: InlineText, rows: number) => Math.max(5, numbersOf(inline, rows, 1).length);

/** A selection takes the side of the line that it starts on, else of the one that it ends on, else the new side. */
export function selectedSide(inline: InlineText, { selectionStartLineNumber, positionLineNumber }: Selection): Side {
  const changed = [selectionStartLineNumber, positionLineNumber]
    .map((row) => inline.linesAt(row))
    .find((lines) => lines.old === null || lines.new === null);
  return changed?.new === null ? 'old' : 'new';
}
