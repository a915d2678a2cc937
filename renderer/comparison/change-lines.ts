import type { Change } from '../../app/model/changes';
import type { Side } from '../../app/model/report';

/** A drawn line, from 1. */
export interface SideLine {
  side: Side;
  line: number;
}

/** Side by side it is on the new side, unless the change only removes. Inline, the removed lines come first. */
export function firstLineOf(change: Change, isInline = false): SideLine {
  return change.newEnd > change.newStart && !(isInline && change.oldEnd > change.oldStart)
    ? { side: 'new', line: change.newStart + 1 }
    : { side: 'old', line: change.oldStart + 1 };
}

export function changeBeside(changes: readonly Change[], { side, line }: SideLine, step: 1 | -1): Change | undefined {
  if (step === 1) return changes.find((change) => change[`${side}Start`] >= line);
  return changes.findLast(
    (change) =>
      change[`${side}Start`] < line - 1 || (change[`${side}Start`] === line - 1 && change[`${side}End`] < line),
  );
}
