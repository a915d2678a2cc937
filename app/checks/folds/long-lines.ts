// Splitting minified lines into tokens is the slowest part of folding, and nearly always in vain.
import { CODE } from '../../languages/kinds';
import { type CodeLine, type SourceText, codeLine } from '../../languages/tokens';
import type { Change } from '../../model/changes';
import { SIDES, type Side, type Sides, bySide } from '../../model/report';
import { type FoldInput, linesOfChange } from './input';

const LONG = 2000;

/** How many characters of a line are code, and no spacing. Lines with the same tokens have as many. */
function codeSizeOf({ text, starts, read }: SourceText, index: number): number {
  const [{ kinds }, end] = [read!, starts[index + 1]!];
  let size = 0;
  for (let at = starts[index]!; at < end; at++) if ((kinds[at]! & 3) === CODE && text.charCodeAt(at) > 32) size++;
  return size;
}

const sum = (sizes: number[]) => sizes.reduce((total, size) => total + size, 0);
const isBalanced = (sizes: Sides<number[]>) => sum(sizes.old) === sum(sizes.new);

/** The long lines with more or less code than any line of the other side, in a change and a file that gain or lose code. */
function unmatchedLongLines({ sources, language }: FoldInput, changes: readonly Change[]): Sides<Set<number>> {
  const found = { old: new Set<number>(), new: new Set<number>() };
  const lines = changes.map(linesOfChange);
  const isLong = ({ starts }: SourceText, index: number) => starts[index + 1]! - starts[index]! > LONG;
  if (!language || !SIDES.some((side) => lines.some((each) => each[side].some((at) => isLong(sources[side], at)))))
    return found;
  const sizes = lines.map((each) => bySide(each, (own, side) => own.map((at) => codeSizeOf(sources[side], at))));
  const all = { old: sizes.flatMap((each) => each.old), new: sizes.flatMap((each) => each.new) };
  if (isBalanced(all)) return found;
  const others = { old: new Set(all.new), new: new Set(all.old) };
  sizes.forEach((ofChange, change) => {
    for (const side of isBalanced(ofChange) ? [] : SIDES) {
      ofChange[side].forEach((size, at) => {
        // A line that moves may gain or lose a comma.
        if (size > LONG && ![size - 1, size, size + 1].some((near) => others[side].has(near)))
          found[side].add(lines[change]![side][at]!);
      });
    }
  });
  return found;
}

/** Returns a function that splits a changed line. A long one that can have no twin gets one token, which no other line has. */
export function lineSplitterFor(input: FoldInput, changes: readonly Change[]): (side: Side, index: number) => CodeLine {
  const unmatched = unmatchedLongLines(input, changes);
  return (side, index) =>
    unmatched[side].has(index)
      ? { index, tokens: [`\0${side} ${index}`], comment: null, isDirective: false }
      : codeLine(input.sources[side], index);
}
