import { hunkLabeller } from '../../core/diff/hunk-label';
import { diffLines } from '../../core/diff/line-diff';
import { type Lines, splitLines } from '../../core/diff/lines';
import { type Pair, diffOf } from '../../core/diff/pair';
import { diffStrings, shiftedInto } from '../../core/diff/sequence';
import { type LineList, wordChanges } from '../../core/diff/words';
import { CONTEXT_LINES, type Change } from '../../model/changes';
import type { TextView } from '../../model/file-view';
import { grammarFor } from '../../model/grammars';
import { type Side, type Sides, bySide } from '../../model/report';
import { UNSEEN_RUNS, plural } from '../../model/wording';
import { countStatements, renamedLineCount, withoutRenames } from './renames/shown-renames';
import type { Rendering } from './rendering';
import { shownLines, shownText } from './shown-lines';

type StatedText = TextView & { statements: string[] };

/** Deeper lines would start beyond the edge of the window. */
const MAX_INDENT = 16;

const joined = (lines: string[]) => (lines.length > 0 ? `${lines.join('\n')}\n` : '');
const lineCount = (changes: readonly Change[]) =>
  changes.reduce((sum, change) => sum + change.oldEnd - change.oldStart + change.newEnd - change.newStart, 0);

function unseenStatements(lines: LineList, changes: readonly Change[]): string[] {
  const added = changes.flatMap(({ newStart, newEnd }) => lines.slice(newStart, newEnd));
  const count = added.filter((line) => line.search(UNSEEN_RUNS) >= 0).length;
  return count > 0
    ? [`Invisible or direction characters, on ${plural(count, 'added line')}, are drawn as their codes.`]
    : [];
}

/** What is left of a diff when lines that differ only in spaces, tabs or their endings count as equal. */
function withoutWhitespace(lines: Sides<LineList>, changes: readonly Change[]): Change[] {
  return changes.flatMap((change) => {
    const squeezed = (side: Side) =>
      lines[side].slice(change[`${side}Start`], change[`${side}End`]).map((line) => line.replace(/[ \t]+/g, ''));
    return diffStrings(squeezed('old'), squeezed('new')).map((inner) => shiftedInto(change, inner));
  });
}

function drawn(lines: Sides<LineList>, all: Change[], labelOf: (change: Change) => string, ignoreWhitespace: boolean) {
  const kept = ignoreWhitespace ? withoutWhitespace(lines, all) : all;
  const ignored = lineCount(all) - lineCount(kept);
  const changes = kept.map((change) => ({
    ...change,
    words: wordChanges(lines.old, lines.new, change),
    label: labelOf(change),
  }));
  const statements = [
    ...(ignored > 0 ? [`Whitespace is ignored, which hides ${plural(ignored, 'changed line')}.`] : []),
    ...unseenStatements(lines.new, kept),
  ];
  return { kind: 'text' as const, changes, statements };
}

/** The file's own lines, with the engine's diff. */
export function ownLinesView(pair: Pair, lines: Sides<Lines>, ignoreWhitespace: boolean): StatedText {
  const lists = bySide(lines, (side): LineList => ({ slice: (start, end) => shownLines(side, start, end) }));
  const labelFor = hunkLabeller(lines.old);
  const labelOf = ({ oldStart }: Change) => labelFor(Math.max(0, oldStart - CONTEXT_LINES));
  const view = drawn(lists, diffOf(pair).changes, labelOf, ignoreWhitespace);
  return { ...view, text: bySide(lines, (side) => shownText(side)), rendition: null, grammar: grammarFor(pair.path) };
}

export function renderedView(pair: Pair, rendering: Rendering, ignoreWhitespace: boolean): StatedText {
  const { rendition, lines, depths, lineStarts, spellings, binary, grammar, labelOf = () => '' } = rendering;
  const compared = bySide(lines, (own, side) =>
    splitLines(Buffer.from(joined(spellings ? own.map((_, line) => spellings[side](line)) : own))),
  );
  const { changes, coarse } = diffLines(compared.old, compared.new);
  const shown = bySide(lines, (own, side) =>
    depths ? own.map((line, index) => '  '.repeat(Math.min(MAX_INDENT, depths[side][index]!)) + line) : own,
  );
  // Without its spaces, a line whose name now stands for another variable would look unchanged.
  const view = drawn(shown, changes, labelOf, ignoreWhitespace && !spellings);
  if (spellings) for (const change of view.changes) change.words = withoutRenames(change.words, rendering, shown);
  // A string that went is not an earlier form of the one that came beside it.
  if (binary) for (const change of view.changes) change.words = [];
  const renamed = spellings ? renamedLineCount(lines, changes) : 0;
  const reformatted = rendition === 'reformatted' ? { changed: lineCount(changes), renamed } : undefined;
  const statements = [
    rendering.statement,
    ...(reformatted && pair.old && pair.new ? countStatements(reformatted) : []),
    ...(changes.length + renamed === 0 && !pair.sameBytes ? [rendering.whenSame] : []),
    ...(coarse ? ['They differ too much for an exact search, so the diff may be longer than it need be.'] : []),
    ...view.statements,
  ];
  return { ...view, text: bySide(shown, joined), rendition, lineStarts, reformatted, binary, grammar, statements };
}
