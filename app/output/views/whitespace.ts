import { diffStrings } from '../../core/diff/sequence';
import type { LineList } from '../../core/diff/words';
import type { Change } from '../../model/changes';
import type { Sides } from '../../model/report';

const squeezed = (lines: LineList, start: number, end: number) =>
  lines.slice(start, end).map((line) => line.replace(/[ \t]+/g, ''));

/** What is left of a diff when lines that differ only in spaces, tabs or their endings count as equal. */
export function withoutWhitespace(lines: Sides<LineList>, changes: readonly Change[]): Change[] {
  return changes.flatMap(({ oldStart, oldEnd, newStart, newEnd }) =>
    diffStrings(squeezed(lines.old, oldStart, oldEnd), squeezed(lines.new, newStart, newEnd)).map((inner) => ({
      oldStart: oldStart + inner.oldStart,
      oldEnd: oldStart + inner.oldEnd,
      newStart: newStart + inner.newStart,
      newEnd: newStart + inner.newEnd,
    })),
  );
}
