/** Old lines replaced by new lines. Lines count from 0, and an end is the first line after the range. */
export interface Change {
  oldStart: number;
  oldEnd: number;
  newStart: number;
  newEnd: number;
}

/** Neighbouring changes with the unchanged lines around them. */
export interface Hunk extends Change {
  changes: Change[];
}

export const CONTEXT_LINES = 3;

export function groupIntoHunks(changes: readonly Change[], oldLineCount: number, context = CONTEXT_LINES): Hunk[] {
  const hunks: Hunk[] = [];
  for (const change of changes) {
    let hunk = hunks.at(-1);
    if (!hunk || change.oldStart - context > hunk.oldEnd) {
      const before = Math.min(context, change.oldStart, change.newStart);
      hunk = {
        oldStart: change.oldStart - before,
        oldEnd: 0,
        newStart: change.newStart - before,
        newEnd: 0,
        changes: [],
      };
      hunks.push(hunk);
    }
    const after = Math.min(context, oldLineCount - change.oldEnd);
    hunk.oldEnd = change.oldEnd + after;
    hunk.newEnd = change.newEnd + after;
    hunk.changes.push(change);
  }
  return hunks;
}

function range(start: number, end: number): string {
  const count = end - start;
  return count === 1 ? `${end}` : `${count === 0 ? start : start + 1},${count}`;
}

/** `@@ -1,4 +1,5 @@`, as git writes it. */
export function hunkHeader(hunk: Change): string {
  return `@@ -${range(hunk.oldStart, hunk.oldEnd)} +${range(hunk.newStart, hunk.newEnd)} @@`;
}
