import type { Difference } from '../analysis/api/declarations';
import { EFFECTS, type Effect } from '../model/project';

export interface Ruling {
  effect: Effect;
  detail: string;
  /** Only a type checker would notice it. */
  ofTypes?: true;
}

export const breaks = (detail: string): Ruling => ({ effect: 'breaks', detail });
export const mayBreak = (detail: string): Ruling => ({ effect: 'may-break', detail });

export const retyped = (what: string, before: string | null, after: string | null): Ruling => ({
  ...mayBreak(`${what} changed: ${before} → ${after}`),
  ofTypes: true,
});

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
  if (change === 'retyped') return { effect: grade, detail: `its type changed: ${detail}`, ofTypes: true };
  return { effect: grade, detail: detail ?? `it is now ${change}` };
}
