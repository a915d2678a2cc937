import type { CodeLine } from '../../syntax/tokens';
import { foldSameCode, keepsTokens } from './comments';
import type { Edit, Sheet } from './sheet';

/** How many changes one reformatted statement may be cut into by lines that happen to match. */
const MAX_SPAN = 8;

const countTokens = (lines: CodeLine[]) => lines.reduce((count, { tokens }) => count + tokens.length, 0);

/** Folds the edits that leave the tokens the same, alone or with their neighbours, and returns the others. */
export function foldFormatting(sheet: Sheet, edits: Edit[]): Edit[] {
  const gains = edits.map((edit) => countTokens(edit.new) - countTokens(edit.old));
  const fold = (run: Edit[]) => run.forEach((edit) => foldSameCode(sheet, edit));
  if (edits.length > 1 && gains.reduce((sum, gain) => sum + gain) === 0 && keepsTokens(sheet, edits)) {
    fold(edits);
    return [];
  }
  const rest: Edit[] = [];
  for (let first = 0; first < edits.length; first++) {
    let [last, gain] = [first, gains[first]!];
    while (gain !== 0 && last - first < MAX_SPAN && isNear(edits[last]!, edits[last + 1])) gain += gains[++last]!;
    const run = edits.slice(first, last + 1);
    if (gain === 0 && keepsTokens(sheet, run)) {
      fold(run);
      first = last;
    } else rest.push(edits[first]!);
  }
  return rest;
}

function isNear(edit: Edit, next: Edit | undefined): boolean {
  return next !== undefined && next.within.old[0] - edit.within.old[1] <= MAX_SPAN;
}
