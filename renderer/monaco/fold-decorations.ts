import type { editor } from 'monaco-editor/editor';
import { type Run, labelText } from '../../app/model/folds';
import { visible } from '../../app/model/wording';
import { monaco } from './monaco';

/** Past this many labels Monaco takes long to lay a file out. Every run is still dimmed. */
const MAX_LABELS = 500;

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
    if (text !== null && run.fold !== 'comments' && run.fold !== 'formatting' && labels++ < MAX_LABELS) {
      const column = model.getLineMaxColumn(run.start + 1);
      decorations.push({
        range: new monaco.Range(run.start + 1, column, run.start + 1, column),
        options: {
          showIfCollapsed: true,
          after: { content: visible(text), inlineClassName: `fold-label ${run.note ?? ''}` },
        },
      });
    }
    return decorations;
  });
}
