import type { Difference } from '../analysis/api/declarations';
import { EFFECTS, type Effect } from '../model/project';

export interface Ruling {
  effect: Effect;
  detail: string;
}

export const breaks = (detail: string): Ruling => ({ effect: 'breaks', detail });
export const mayBreak = (detail: string): Ruling => ({ effect: 'may-break', detail });

export const rankOfEffect = (effect: Effect = 'none'): number => EFFECTS.indexOf(effect);

/** Of equally bad ones, the first. */
export function worstOf(rulings: readonly (Ruling | undefined)[]): Ruling | undefined {
  return rulings.reduce(
    (worst, each) => (rankOfEffect(each?.effect) < rankOfEffect(worst?.effect) ? each : worst),
    undefined,
  );
}

/** The same ruling, where something may still save the code. */
export function softened(ruling: Ruling | undefined, why?: string): Ruling | undefined {
  return ruling?.effect === 'breaks' ? mayBreak(why ? `${ruling.detail}, but ${why}` : ruling.detail) : ruling;
}

export function rulingOf({ change, grade, detail }: Difference): Ruling | undefined {
  if (change === 'deprecated') return { effect: 'deprecated', detail: 'it is now deprecated' };
  if (grade === 'none') return undefined;
  const words = change === 'retyped' ? `its type changed: ${detail}` : (detail ?? `it is now ${change}`);
  return { effect: grade, detail: words };
}
