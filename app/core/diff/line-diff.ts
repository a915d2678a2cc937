import type { Change } from '../../model/changes';
import { internLines } from './intern';
import { type Lines, sameLine } from './lines';
import { changesOf, markSequences } from './sequence';
import { slideRuns } from './slide';

export interface LineDiff {
  changes: Change[];
  /** The cost bound was hit: the changes are right, but there may be a shorter list. */
  coarse: boolean;
}

const REPLACED = { a: [1], b: [1], coarse: false };

export function diffLines(before: Lines, after: Lines): LineDiff {
  const shorter = Math.min(before.count, after.count);
  if (shorter === 0) {
    const change = { oldStart: 0, oldEnd: before.count, newStart: 0, newEnd: after.count };
    return { changes: before.count + after.count > 0 ? [change] : [], coarse: false };
  }
  let head = 0;
  while (head < shorter && sameLine(before, head, after, head)) head++;
  let tail = 0;
  while (head + tail < shorter && sameLine(before, before.count - 1 - tail, after, after.count - 1 - tail)) tail++;

  // One line in place of another needs no hashing, and may be all of a source map.
  const isOneLine = before.count === after.count && head + tail + 1 === shorter;
  const middle = isOneLine ? REPLACED : markSequences(internLines(before, after, head, tail));
  const a = new Uint8Array(before.count);
  const b = new Uint8Array(after.count);
  a.set(middle.a, head);
  b.set(middle.b, head);
  slideRuns(before, a, b);
  slideRuns(after, b, a);
  return { changes: changesOf({ a, b }), coarse: middle.coarse };
}
