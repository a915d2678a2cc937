import type { Change } from '../../app/model/changes';
import type { Side } from '../../app/model/report';

/** A drawn line, from 1. */
export interface SideLine {
  side: Side;
  line: number;
}

/** A change that only removes has no line on the new side. */
export function firstLineOf(change: Change): SideLine {
  return change.newEnd > change.newStart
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
