import { type Entry, digestOf, sha256Of } from '../../core/archive/entry';
import type { Pair } from '../../core/diff/pair';

/**
 * Names a change by its two contents, whatever its path. Kinds and executable bits count, since they are part of what
 * was viewed. Stored marks depend on this: it must never change.
 */
export function markKeyOf(pair: Pair): string {
  const content = (entry: Entry | null) => entry && [entry.kind, entry.executable, sha256Of(entry)];
  return digestOf([Buffer.from(JSON.stringify([content(pair.old), content(pair.new)]))]);
}
