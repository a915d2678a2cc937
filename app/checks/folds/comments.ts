import { type CodeLine, type SourceText, codeLines, sameTokens, tokensOf } from '../../languages/tokens';
import type { Change } from '../../model/changes';
import { SIDES } from '../../model/report';
import { type Edit, type FoldInput, type Labels, label, linesIn, linesOfChange } from './input';

const COMMENTS = { fold: 'comments' } as const;
const FORMATTING = { fold: 'formatting' } as const;

/** Whether lines with the same text on both sides are also the same code. */
function meansTheSame({ sources }: FoldInput, run: Change): boolean {
  const kinds = (source: SourceText, start: number, end: number) =>
    source.read!.kinds.subarray(source.starts[start], source.starts[end]);
  if (run.oldStart === run.oldEnd) return true;
  const [before, after] = [kinds(sources.old, run.oldStart, run.oldEnd), kinds(sources.new, run.newStart, run.newEnd)];
  if (Buffer.compare(before, after) === 0) return true;
  const lines = codeLines(sources.new, run.newStart, run.newEnd);
  return codeLines(sources.old, run.oldStart, run.oldEnd).every(({ tokens }, at) =>
    sameTokens(tokens, lines[at]!.tokens),
  );
}

/** Keeps to read the changes on both ends of unchanged lines that became code, or stopped being code. */
export function markUncovering(input: FoldInput, changes: readonly Change[]): void {
  const { old: before, new: after } = input.sources;
  for (let next = 0; next <= changes.length; next++) {
    const [above, below] = [changes[next - 1], changes[next]];
    const between = {
      oldStart: above?.oldEnd ?? 0,
      newStart: above?.newEnd ?? 0,
      oldEnd: below?.oldStart ?? before.starts.length - 1,
      newEnd: below?.newStart ?? after.starts.length - 1,
    };
    if (meansTheSame(input, between)) continue;
    for (const change of [above, below])
      if (change) label(input.labels, linesOfChange(change), { fold: null, note: 'uncovers' });
  }
}

/** Folds the lines that hold no code, and returns the edit without them. */
export function foldCodeless({ labels }: FoldInput, edit: Edit): Edit {
  const withCode = (lines: CodeLine[], known: Labels['old']) =>
    lines.filter(({ index, tokens, comment }) => {
      if (tokens.length === 0 && !known.has(index)) known.set(index, comment === null ? FORMATTING : COMMENTS);
      return tokens.length > 0;
    });
  return { within: edit.within, old: withCode(edit.old, labels.old), new: withCode(edit.new, labels.new) };
}

/** Folds lines whose code is known to be the same on both sides. */
export function foldSameCode({ labels }: FoldInput, edit: Pick<Edit, 'old' | 'new'>): void {
  const [before, after] = SIDES.map((side) => edit[side].map(({ comment }) => comment ?? '').join(''));
  label(labels, linesIn(edit), before === after ? FORMATTING : COMMENTS);
}

/** Whether a run of edits, with the unchanged lines among them, leaves the tokens as they were. */
function keepsTokens({ sources, language }: FoldInput, edits: readonly Edit[]): boolean {
  const [before, after] = SIDES.map((side) => tokensOf(edits[0]![side], language));
  if (edits.length === 1) return sameTokens(before!, after!);
  // A run may span a whole file, and mostly differs within its first edit.
  const shared = Math.min(before!.length, after!.length);
  if (!sameTokens(before!.slice(0, shared), after!.slice(0, shared))) return false;
  const [allBefore, allAfter] = SIDES.map((side) =>
    tokensOf(codeLines(sources[side], edits[0]!.within[side][0], edits.at(-1)!.within[side][1]), language),
  );
  return sameTokens(allBefore!, allAfter!);
}

/** How many changes one reformatted statement may be cut into by lines that happen to match. */
const MAX_SPAN = 8;

const countTokens = (lines: CodeLine[]) => lines.reduce((count, { tokens }) => count + tokens.length, 0);

/** Folds the edits that leave the tokens the same, alone or with their neighbours, and returns the others. */
export function foldFormatting(input: FoldInput, edits: Edit[]): Edit[] {
  const gains = edits.map((edit) => countTokens(edit.new) - countTokens(edit.old));
  const fold = (run: Edit[]) => run.forEach((edit) => foldSameCode(input, edit));
  if (edits.length > 1 && gains.reduce((sum, gain) => sum + gain) === 0 && keepsTokens(input, edits)) {
    fold(edits);
    return [];
  }
  const rest: Edit[] = [];
  for (let first = 0; first < edits.length; first++) {
    let [last, gain] = [first, gains[first]!];
    while (gain !== 0 && last - first < MAX_SPAN && isNear(edits[last]!, edits[last + 1])) gain += gains[++last]!;
    const run = edits.slice(first, last + 1);
    if (gain === 0 && keepsTokens(input, run)) {
      fold(run);
      first = last;
    } else rest.push(edits[first]!);
  }
  return rest;
}

function isNear(edit: Edit, next: Edit | undefined): boolean {
  return next !== undefined && next.within.old[0] - edit.within.old[1] <= MAX_SPAN;
}
