import type { editor } from 'monaco-editor/editor';
import type { TextView } from '../../app/model/file-view';
import { type Run, labelText } from '../../app/model/folds';
import type { Mark } from '../../app/model/insights';
import type { ReachedRun } from '../../app/model/project';
import type { Side } from '../../app/model/report';
import { visible } from '../../app/model/wording';
import { firstLineOf } from '../comparison/change-lines';
import { markLabel } from '../insights/marks';
import { monaco } from './monaco';

/** Past this many labels Monaco takes long to lay a file out. Every run is still dimmed. */
const MAX_LABELS = 500;

/** Monaco takes a column past a line's end for that end. */
const LINE_END = Number.MAX_SAFE_INTEGER;

function labelAt(line: number, text: string, kind: string): editor.IModelDeltaDecoration {
  return {
    range: new monaco.Range(line, LINE_END, line, LINE_END),
    options: { showIfCollapsed: true, after: { content: visible(text), inlineClassName: `fold-label ${kind}` } },
  };
}

/** Names each mark at the end of its line. */
export function markDecorations(marks: readonly Mark[], lineCount: number): editor.IModelDeltaDecoration[] {
  const linesOf = ({ line, lastLine }: Mark) =>
    line === null
      ? []
      : Array.from({ length: Math.min(MAX_LABELS, (lastLine ?? line) - line + 1) }, (_, at) => line + at);
  const byLine = new Map(marks.toReversed().flatMap((mark) => linesOf(mark).map((line) => [line, mark])));
  return [...byLine]
    .filter(([line]) => line <= lineCount)
    .slice(-MAX_LABELS)
    .map(([line, mark]) => labelAt(line, markLabel(mark), 'finding'));
}

/** Says at the end of a run's first line that the user's project can reach it. */
export function reachDecorations(runs: readonly ReachedRun[]): editor.IModelDeltaDecoration[] {
  return runs.slice(0, MAX_LABELS).map(({ start }) => labelAt(start + 1, 'reached from your code', ''));
}

/** The editor has no hunk headers, so a change in a source map names its source at the end of its first line. */
export function sourceDecorations({ rendition, changes }: TextView, side: Side): editor.IModelDeltaDecoration[] {
  return (rendition === 'sources' ? changes.slice(0, MAX_LABELS) : [])
    .filter((change) => change.label !== '' && firstLineOf(change).side === side)
    .map((change) => labelAt(firstLineOf(change).line, `in ${change.label}`, ''));
}

/** Dims folded lines, and says at the end of a run's first line what it is. */
export function foldDecorations(runs: readonly Run[]): editor.IModelDeltaDecoration[] {
  let labels = 0;
  return runs.flatMap((run) => {
    const decorations: editor.IModelDeltaDecoration[] = [];
    const text = labelText(run);
    if (run.fold) {
      decorations.push({
        range: new monaco.Range(run.start + 1, 1, run.end, LINE_END),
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
      decorations.push(labelAt(run.start + 1, text, run.note ?? ''));
    }
    return decorations;
  });
}
