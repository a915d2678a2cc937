import type { Change } from '../../model/changes';
import type { Interned } from './intern';
import { type Marks, markEdits } from './myers';

function presentIn(sequence: Int32Array, alphabet: number): Uint8Array {
  const present = new Uint8Array(alphabet);
  for (let i = 0; i < sequence.length; i++) present[sequence[i]!] = 1;
  return present;
}

function keepShared(sequence: Int32Array, inOther: Uint8Array): Int32Array {
  const kept = new Int32Array(sequence.length);
  let count = 0;
  for (let i = 0; i < sequence.length; i++) if (inOther[sequence[i]!]) kept[count++] = sequence[i]!;
  return kept.subarray(0, count);
}

function spread(sequence: Int32Array, inOther: Uint8Array, keptMarks: Uint8Array): Uint8Array {
  const marks = new Uint8Array(sequence.length);
  for (let i = 0, kept = 0; i < sequence.length; i++) marks[i] = inOther[sequence[i]!] ? keptMarks[kept++]! : 1;
  return marks;
}

/** No diff can keep an item more often than the side with fewer of it has it. One that marks no more is minimal. */
function marksOnlySurplus({ a, b, alphabet }: Interned, marks: Marks): boolean {
  const surplus = new Int32Array(alphabet);
  for (const item of a) surplus[item]!++;
  for (const item of b) surplus[item]!--;
  const total = (counts: Iterable<number>) => [...counts].reduce((sum, count) => sum + Math.abs(count), 0);
  return total(marks.a) + total(marks.b) === total(surplus);
}

/** Diffs two sequences of numbers. An item that the other side lacks is changed for certain, and skips the search. */
export function markSequences(interned: Interned): Marks {
  const { a, b, alphabet } = interned;
  const inA = presentIn(a, alphabet);
  const inB = presentIn(b, alphabet);
  const shared = markEdits(keepShared(a, inB), keepShared(b, inA));
  const marks = { a: spread(a, inB, shared.a), b: spread(b, inA, shared.b), coarse: shared.coarse };
  return marks.coarse && marksOnlySurplus(interned, marks) ? { ...marks, coarse: false } : marks;
}

export function changesOf({ a, b }: Pick<Marks, 'a' | 'b'>): Change[] {
  const changes: Change[] = [];
  for (let i = 0, j = 0; i < a.length || j < b.length; i++, j++) {
    const oldStart = i;
    const newStart = j;
    while (i < a.length && a[i]) i++;
    while (j < b.length && b[j]) j++;
    if (i > oldStart || j > newStart) changes.push({ oldStart, oldEnd: i, newStart, newEnd: j });
  }
  return changes;
}

/** Diffs two lists of words, tokens or any other strings. */
export function diffStrings(before: readonly string[], after: readonly string[]): Change[] {
  const ids = new Map<string, number>();
  const idOf = (item: string) => ids.get(item) ?? ids.set(item, ids.size).size - 1;
  const a = new Int32Array(before.map(idOf));
  const b = new Int32Array(after.map(idOf));
  return changesOf(markSequences({ a, b, alphabet: ids.size }));
}

/** Turns a change of the lines within another into one of the file's lines. */
export const shiftedInto = ({ oldStart, newStart }: Change, inner: Change): Change => ({
  oldStart: oldStart + inner.oldStart,
  oldEnd: oldStart + inner.oldEnd,
  newStart: newStart + inner.newStart,
  newEnd: newStart + inner.newEnd,
});

/** Calls `visit` with the two indexes of each item that lies outside every change. */
export function eachMatch(
  changes: readonly Change[],
  oldLength: number,
  visit: (old: number, now: number) => void,
): void {
  let [old, now] = [0, 0];
  for (const change of [...changes, { oldStart: oldLength, oldEnd: 0, newEnd: 0 }]) {
    while (old < change.oldStart) visit(old++, now++);
    [old, now] = [change.oldEnd, change.newEnd];
  }
}
