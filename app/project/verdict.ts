import type { Difference } from '../analysis/api/declarations';
import { EFFECTS, type Effect } from '../model/project';

export interface Verdict {
  effect: Effect;
  detail: string;
}

export const breaks = (detail: string): Verdict => ({ effect: 'breaks', detail });
export const mayBreak = (detail: string): Verdict => ({ effect: 'may-break', detail });

export const rankOfEffect = (effect: Effect = 'none'): number => EFFECTS.indexOf(effect);

/** Of equally bad ones, the first. */
export function worstOf(verdicts: readonly (Verdict | undefined)[]): Verdict | undefined {
  return verdicts.reduce((worst, each) => (rankOfEffect(each?.effect) < rankOfEffect(worst?.effect) ? each : worst), undefined);
}

/** The same verdict, where something may still save the code. */
export function softened(verdict: Verdict | undefined, why?: string): Verdict | undefined {
  return verdict?.effect === 'breaks' ? mayBreak(why ? `${verdict.detail}, but ${why}` : verdict.detail) : verdict;
}

export function verdictOf({ change, grade, detail }: Difference): Verdict | undefined {
  if (change === 'deprecated') return { effect: 'deprecated', detail: 'it is now deprecated' };
  if (grade === 'none') return undefined;
  const words = change === 'retyped' ? `its type changed: ${detail}` : (detail ?? `it is now ${change}`);
  return { effect: grade, detail: words };
}
