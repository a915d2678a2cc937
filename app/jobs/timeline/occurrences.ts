import { type Entry, chunksOfEntry } from '../../core/archive/entry';
import type { Pair } from '../../core/diff/pair';
import type { StepFigures } from '../../model/timeline';

/** Occurrences do not overlap, and count in binary files too. */
function countIn(entry: Entry | null, text: Buffer): number {
  let [count, rest] = [0, Buffer.alloc(0)];
  for (const chunk of entry ? chunksOfEntry(entry) : []) {
    const bytes = Buffer.concat([rest, chunk]);
    let from = 0;
    for (let at = bytes.indexOf(text); at >= 0; at = bytes.indexOf(text, (from = at + text.length))) count++;
    rest = bytes.subarray(Math.max(from, bytes.length - text.length + 1));
  }
  return count;
}

/** What `git log -S` looks for: the files in which a text stands more or less often than before. */
export function changedOccurrences(pairs: readonly Pair[], text: string): NonNullable<StepFigures['matches']> {
  const bytes = Buffer.from(text);
  return pairs
    .filter(({ sameBytes }) => !sameBytes)
    .map((pair) => ({ path: pair.path, old: countIn(pair.old, bytes), new: countIn(pair.new, bytes) }))
    .filter((counts) => counts.old !== counts.new);
}
