import { SIDES } from '../../model/report';
import { type CodeLine, LAYOUT, isWord, keyOf } from '../../syntax/tokens';
import { type Edit, type Sheet, label } from './sheet';

const MOVED = { fold: null, note: 'moved' } as const;

/** A last item loses its comma when it moves, and a statement may change its depth. */
function essenceOf({ tokens }: CodeLine): string | null {
  if (!tokens.some(isWord)) return null;
  const essence = tokens.filter((token) => !token.startsWith(LAYOUT) && token.trim() !== '');
  return keyOf(essence.at(-1) === ',' ? essence.slice(0, -1) : essence);
}

/** Keeps to read each line that left one edit and turned up in another. Order is meaning, however often it changes. */
export function markMoves({ labels }: Sheet, edits: readonly Edit[]): void {
  if (SIDES.some((side) => edits.every((edit) => edit[side].length === 0))) return;
  const removed = new Map<string, { edit: Edit; index: number }[]>();
  for (const edit of edits) {
    for (const line of edit.old) {
      const essence = essenceOf(line);
      if (essence !== null)
        (removed.get(essence) ?? removed.set(essence, []).get(essence)!).push({ edit, index: line.index });
    }
  }
  for (const edit of edits) {
    for (const line of edit.new) {
      const origins = removed.get(essenceOf(line) ?? '');
      // Within one edit it stayed in place, and only its depth or its comma changed.
      const origin = origins?.at(-1)?.edit === edit ? origins[0] : origins?.at(-1);
      if (!origin || origin.edit === edit) continue;
      if (origin === origins![0]) origins!.shift();
      else origins!.pop();
      label(labels, { old: [origin.index], new: [line.index] }, MOVED);
    }
  }
}
