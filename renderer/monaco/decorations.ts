import type { editor } from 'monaco-editor/editor';
import { UNSEEN_RUNS, unseenLabel } from '../../app/model/wording';
import { monaco } from './monaco';

const MAX_RUNS = 2000;
/** Monaco draws control and direction characters itself. */
const DRAWN_BY_MONACO = /^[\p{Cc}\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]+$/u;

/** Names each run of characters that has no width, and so nothing for Monaco to put a box around. */
export function unseenDecorations(model: editor.ITextModel, text: string): editor.IModelDeltaDecoration[] {
  // Finding what is not plain ASCII is far quicker than searching the whole text for the runs.
  return text
    .matchAll(/[^\t\n -~]+/g)
    .flatMap(({ index: start, 0: stretch }) =>
      stretch.matchAll(UNSEEN_RUNS).map(({ index, 0: run }) => ({ index: start + index, run })),
    )
    .filter(({ run }) => !DRAWN_BY_MONACO.test(run))
    .take(MAX_RUNS)
    .map(({ index, run }) => ({
      range: monaco.Range.fromPositions(model.getPositionAt(index), model.getPositionAt(index + run.length)),
      options: { before: { content: unseenLabel(run), inlineClassName: 'unseen' } },
    }))
    .toArray();
}
