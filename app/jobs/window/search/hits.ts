import { type Pair, diffOf, linesOf } from '../../../core/diff/pair';
import { diffStrings } from '../../../core/diff/sequence';
import type { Change } from '../../../model/changes';
import { SIDES, type Side, type Sides } from '../../../model/report';
import type { Hit } from '../../../model/search';
import { shownLines } from '../../../output/views/shown-lines';
import { renderUtf16 } from '../../../output/views/utf16';

const EXCERPT = { before: 16, match: 200, after: 100 };

function searchable(pair: Pair): { lines: Sides<string[]>; changes(): Change[] } | null {
  const own = linesOf(pair);
  if (own) {
    const lines = { old: pair.sameBytes ? [] : shownLines(own.old), new: shownLines(own.new) };
    return { lines, changes: () => diffOf(pair).changes };
  }
  const lines = renderUtf16(pair)?.lines;
  return lines ? { lines, changes: () => diffStrings(lines.old, lines.new) } : null;
}

function changedLines(changes: Change[], side: Side, count: number): Uint8Array {
  const changed = new Uint8Array(count);
  for (const change of changes) changed.fill(1, change[`${side}Start`], change[`${side}End`]);
  return changed;
}

function excerptOf(line: string, { index, 0: match }: RegExpExecArray): Hit['excerpt'] {
  const start = Math.max(0, index - EXCERPT.before);
  const end = index + Math.min(match.length, EXCERPT.match);
  const lead = start > line.search(/\S/) ? '…' : '';
  return [lead + line.slice(start, index).trimStart(), line.slice(index, end), line.slice(end, end + EXCERPT.after)];
}

function extentOf(line: string, { index, 0: match }: RegExpExecArray): Hit['match'] {
  const [before, within] = [line.slice(0, index), match].map((text) => text.replace(/\s+/g, '').length);
  return { columns: [index, index + match.length], withoutSpace: [before!, before! + within!] };
}

/** A file's matching lines; null if it has no lines. A line that both sides share is found once, on the new side. */
export function hitsIn(pair: Pair, file: number, pattern: RegExp, everything: boolean): Hit[] | null {
  const text = searchable(pair);
  if (!text) return null;
  const hits = SIDES.flatMap((side) => {
    const lines = text.lines[side];
    let changed: Uint8Array | undefined;
    const found: Hit[] = [];
    lines.forEach((line, index) => {
      const match = pattern.exec(line);
      if (!match) return;
      changed ??= changedLines(text.changes(), side, lines.length);
      if (changed[index] || (everything && side === 'new'))
        found.push({
          file,
          side,
          line: index + 1,
          changed: changed[index] === 1,
          excerpt: excerptOf(line, match),
          match: extentOf(line, match),
        });
    });
    return found;
  });
  return hits.toSorted((a, b) => a.line - b.line);
}
