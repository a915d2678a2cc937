import { hunkLabeller } from '../core/diff/hunk-label';
import { type Pair, diffOf, linesOf } from '../core/diff/pair';
import { groupIntoHunks, hunkHeader } from '../model/changes';
import type { Sides } from '../model/report';
import { type HunkScope, holderOf } from '../model/roles';
import { shownLines } from './views/shown-lines';
import type { DiffLine } from './document';

/** A pair's hunks as the lines of a document. */
export function diffLinesOf(pair: Pair, scopes: Sides<HunkScope[]>): DiffLine[] {
  const lines = linesOf(pair);
  if (!lines) return [];
  const [before, after] = [shownLines(lines.old), shownLines(lines.new)];
  const labelFor = hunkLabeller(lines.old);
  const out: DiffLine[] = [];
  for (const hunk of groupIntoHunks(diffOf(pair).changes, lines.old.count)) {
    out.push({
      sign: '@',
      text: `${hunkHeader(hunk)} ${holderOf(scopes, hunk.changes) ?? labelFor(hunk.oldStart)}`.trimEnd(),
    });
    let [i, j] = [hunk.oldStart, hunk.newStart];
    const contextUpTo = (end: number) => {
      while (i < end) out.push({ sign: ' ', text: before[i]!, old: ++i, new: ++j });
    };
    for (const change of hunk.changes) {
      contextUpTo(change.oldStart);
      while (i < change.oldEnd) out.push({ sign: '-', text: before[i]!, old: ++i });
      for (j = change.newStart; j < change.newEnd;) out.push({ sign: '+', text: after[j]!, new: ++j });
    }
    contextUpTo(hunk.oldEnd);
  }
  return out;
}
