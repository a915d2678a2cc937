import { addTo } from '../../model/multimap';
import { SIDES } from '../../model/report';
import { type CodeLine, LAYOUT, isLayout, isWordToken } from '../../languages/tokens';
import { type Edit, type FoldInput, label } from './input';

const MOVED = { fold: null, note: 'moved' } as const;

/** A last item loses its comma when it moves, and a statement may change its depth. */
function essenceOf({ tokens }: CodeLine): string | null {
  if (!tokens.some(isWordToken)) return null;
  const essence = tokens.filter((token) => !isLayout(token) && token.trim() !== '');
  if (essence.at(-1) === ',') essence.pop();
  return essence.join(LAYOUT);
}

/** Keeps to read each line that left one edit and turned up in another. Order is meaning, however often it changes. */
export function markMoves({ labels }: FoldInput, edits: readonly Edit[]): void {
  if (edits.length < 2 || SIDES.some((side) => edits.every((edit) => edit[side].length === 0))) return;
  const removed = new Map<string | null, { edit: Edit; line: CodeLine }[]>();
  for (const edit of edits) for (const line of edit.old) addTo(removed, essenceOf(line), { edit, line });
  removed.delete(null);
  /** How many lines have been taken from the front of each list. */
  const taken = new Map<unknown, number>();
  for (const edit of edits) {
    for (const line of edit.new) {
      const origins = removed.get(essenceOf(line));
      const first = taken.get(origins) ?? 0;
      // Within one edit it stayed in place, and only its depth or its comma changed.
      const fromFront = origins?.at(-1)?.edit === edit;
      const origin = origins && first < origins.length ? origins.at(fromFront ? first : -1) : undefined;
      if (!origin || origin.edit === edit) continue;
      if (fromFront) taken.set(origins, first + 1);
      else origins!.pop();
      label(labels, { old: [origin.line.index], new: [line.index] }, MOVED);
    }
  }
}
