import { Range, type editor } from 'monaco-editor/editor';
import { LineRange } from 'monaco-editor/editor/common/core/ranges/lineRange';
import { DetailedLineRangeMapping, RangeMapping } from 'monaco-editor/editor/common/diff/rangeMapping';
import { StandaloneServices } from 'monaco-editor/editor/standalone/browser/standaloneServices';
import type { Change } from '../../app/model/changes';
import type { Position, WordChange } from '../../app/model/file-view';

type DrawnChange = Change & { words?: WordChange[] };

const changesByModel = new WeakMap<editor.ITextModel, DrawnChange[]>();

/** Tells the diff editor what to draw when `modified` is its right-hand side. */
export function attachChanges(modified: editor.ITextModel, changes: DrawnChange[]): void {
  changesByModel.set(modified, changes);
}

export function toRange([start, end]: [Position, Position]): Range {
  return new Range(start[0] + 1, start[1] + 1, end[0] + 1, end[1] + 1);
}

function toMapping({ oldStart, oldEnd, newStart, newEnd, words = [] }: DrawnChange): object {
  const inner = words.map((word) => new RangeMapping(toRange(word.old), toRange(word.new)));
  return new DetailedLineRangeMapping(
    new LineRange(oldStart + 1, oldEnd + 1),
    new LineRange(newStart + 1, newEnd + 1),
    inner,
  );
}

/** Replaces Monaco's diff algorithm with a lookup of the engine's result. It must precede every other Monaco call. */
export function installDiffProvider(): void {
  const provider = {
    onDidChange: () => ({ dispose() {} }),
    async computeDiff(_original: editor.ITextModel, modified: editor.ITextModel) {
      const changes = changesByModel.get(modified) ?? [];
      return { changes: changes.map(toMapping), identical: changes.length === 0, quitEarly: false, moves: [] };
    },
  };
  StandaloneServices.initialize({ diffProviderFactoryService: { createDiffProvider: () => provider } });
}
