import type { CodeLine } from '../../languages/tokens';
import { foldSameCode, keepsTokens } from './comments';
import type { Edit, FoldInput } from './input';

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
