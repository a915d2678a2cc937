import { eachMatch } from '../../../core/diff/sequence';
import type { Change } from '../../../model/changes';
import type { TextView, WordChange } from '../../../model/file-view';
import type { Side, Sides } from '../../../model/report';
import { formatCount, plural } from '../../../model/wording';
import type { Rendering } from '../rendering';

/** Spelling a part of a line takes a step for each name on that line. */
const MAX_LINE_LENGTH = 2000;

/** The lines of both sides that differ although they lie outside every change. */
export function renamedLineCount(lines: Sides<string[]>, changes: readonly Change[]): number {
  let count = 0;
  eachMatch(changes, lines.old.length, (old, now) => (count += lines.old[old] === lines.new[now] ? 0 : 2));
  return count;
}

/** Leaves the marks that show more than a rename. `shown` has the rendering's lines with their indentation. */
export function withoutRenames(words: WordChange[], { lines, spellings }: Rendering, shown: Sides<string[]>) {
  const spelled = (word: WordChange, side: Side) => {
    const [[line, from], [last, to]] = word[side];
    if (line !== last || lines[side][line]!.length > MAX_LINE_LENGTH) return null;
    const indent = shown[side][line]!.length - lines[side][line]!.length;
    return from < indent ? null : spellings![side](line, from - indent, to - indent);
  };
  return words.filter((word) => {
    const before = spelled(word, 'old');
    return before === null || before !== spelled(word, 'new');
  });
}

export function countStatements({ changed, renamed }: NonNullable<TextView['reformatted']>): string[] {
  const count = `That gives ${plural(changed, 'changed line')}.`;
  if (renamed === 0) return changed > 0 ? [count] : [];
  return [
    count,
    `Another ${formatCount(renamed)} differ only in the names of local variables, and are not marked. Code that reads a function's name or text can still tell.`,
  ];
}
