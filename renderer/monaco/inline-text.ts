// Monaco draws the removed lines of its inline layout as a picture, which takes no caret, selection or search. So both
// sides are merged into one text, and Monaco is told only which of its lines are changed, to hide the others.
import type { Change } from '../../app/model/changes';
import type { Side, Sides } from '../../app/model/report';
import { indexFrom } from '../../app/model/runs';

/** Where a change stands on one side, or in the merged text. */
interface Span {
  start: number;
  end: number;
}

/** Gives the next so many lines of a text at each call. */
function lineReader(text: string): (count: number) => string {
  let end = 0;
  return (count) => {
    const start = end;
    for (; count > 0 && end < text.length; count--) end = text.indexOf('\n', end) + 1;
    return text.slice(start, end);
  };
}

/** The two sides of a file as one text, with each change's removed lines above its added ones. Lines count from 1. */
export class InlineText {
  readonly merged: string;
  /** The lines that both sides have. */
  readonly shared: string;
  /** What turns `shared` into `merged`. */
  readonly insertions: Change[] = [];
  private readonly spans: Record<Side | 'merged', Span[]> = { old: [], new: [], merged: [] };

  constructor(text: Sides<string>, changes: readonly Change[]) {
    const [readOld, readNew] = [lineReader(text.old), lineReader(text.new)];
    let [merged, shared, sharedLines, removed] = ['', '', 0, 0];
    for (const { oldStart, oldEnd, newStart, newEnd } of changes) {
      const count = newStart - (this.spans.new.at(-1)?.end ?? 0);
      readOld(oldStart - (this.spans.old.at(-1)?.end ?? 0));
      const context = readNew(count);
      merged += context + readOld(oldEnd - oldStart) + readNew(newEnd - newStart);
      shared += context;
      sharedLines += count;
      const start = newStart + removed;
      removed += oldEnd - oldStart;
      this.spans.old.push({ start: oldStart, end: oldEnd });
      this.spans.new.push({ start: newStart, end: newEnd });
      this.spans.merged.push({ start, end: newEnd + removed });
      this.insertions.push({ oldStart: sharedLines, oldEnd: sharedLines, newStart: start, newEnd: newEnd + removed });
    }
    const rest = readNew(Infinity);
    [this.merged, this.shared] = [merged + rest, shared + rest];
  }

  /** The line of the merged text that holds a side's line. */
  rowOf(side: Side, line: number): number {
    const { [side]: own, merged } = this.spans;
    const at = indexFrom(own, line - 1);
    if (!own[at] || own[at].start >= line) return line + (at > 0 ? merged[at - 1]!.end - own[at - 1]!.end : 0);
    return side === 'old' ? merged[at]!.start + line - own[at].start : merged[at]!.end + line - own[at].end;
  }

  /** The lines that a line of the merged text stands for. A changed one is on one side only. */
  linesAt(row: number): Sides<number | null> {
    const { old: before, new: after, merged } = this.spans;
    const at = indexFrom(merged, row - 1);
    if (!merged[at] || merged[at].start >= row) {
      const past = row - (merged[at - 1]?.end ?? 0);
      return { old: (before[at - 1]?.end ?? 0) + past, new: (after[at - 1]?.end ?? 0) + past };
    }
    const old = before[at]!.start + row - merged[at].start;
    return old <= before[at]!.end ? { old, new: null } : { old: null, new: after[at]!.end + row - merged[at].end };
  }
}
