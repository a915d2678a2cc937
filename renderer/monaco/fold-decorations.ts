import type { editor } from 'monaco-editor/editor';
import { type Run, labelText } from '../../app/model/folds';
import type { Mark } from '../../app/model/insights';
import type { ReachedRun } from '../../app/model/project';
import { visible } from '../../app/model/wording';
import { markLabel } from '../insights/marks';
import { monaco } from './monaco';

/** Past this many labels Monaco takes long to lay a file out. Every run is still dimmed. */
const MAX_LABELS = 500;

function labelAt(model: editor.ITextModel, line: number, text: string, kind: string): editor.IModelDeltaDecoration {
  const column = model.getLineMaxColumn(line);
  return {
    range: new monaco.Range(line, column, line, column),
    options: { showIfCollapsed: true, after: { content: visible(text), inlineClassName: `fold-label ${kind}` } },
  };
}

/** Names each mark at the end of its line. */
export function markDecorations(model: editor.ITextModel, marks: readonly Mark[]): editor.IModelDeltaDecoration[] {
  const linesOf = ({ line, lastLine }: Mark) =>
    line === null
      ? []
      : Array.from({ length: Math.min(MAX_LABELS, (lastLine ?? line) - line + 1) }, (_, at) => line + at);
  const byLine = new Map(marks.toReversed().flatMap((mark) => linesOf(mark).map((line) => [line, mark])));
  return [...byLine]
    .filter(([line]) => line <= model.getLineCount())
    .slice(-MAX_LABELS)
    .map(([line, mark]) => labelAt(model, line, markLabel(mark), 'finding'));
}

/** Says at the end of a run's first line that the user's project can reach it. */
export function reachDecorations(
  model: editor.ITextModel,
  runs: readonly ReachedRun[],
): editor.IModelDeltaDecoration[] {
  return runs.slice(0, MAX_LABELS).map(({ start }) => labelAt(model, start + 1, 'reached from your code', ''));
}

/** Dims folded lines, and says at the end of a run's first line what it is. */
export function foldDecorations(model: editor.ITextModel, runs: readonly Run[]): editor.IModelDeltaDecoration[] {
  let labels = 0;
  return runs.flatMap((run) => {
    const decorations: editor.IModelDeltaDecoration[] = [];
    const text = labelText(run);
    if (run.fold) {
      decorations.push({
        range: new monaco.Range(run.start + 1, 1, run.end, model.getLineMaxColumn(run.end)),
        options: { isWholeLine: true, className: 'folded-line', inlineClassName: 'folded-text' },
      });
    }
    if (
      text !== null &&
      run.note !== 'finding' &&
      run.fold !== 'comments' &&
      run.fold !== 'formatting' &&
      labels++ < MAX_LABELS
    ) {
      decorations.push(labelAt(model, run.start + 1, text, run.note ?? ''));
    }
    return decorations;
  });
}
