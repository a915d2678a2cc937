/** The screens before and after the one that is shown, the nearest last. */
export interface ScreenHistory<Entry> {
  back: readonly Entry[];
  forward: readonly Entry[];
}

const KEPT_SCREENS = 100;

/** The user goes from `present` to somewhere new. */
export function afterLeaving<Entry>({ back }: ScreenHistory<Entry>, present: Entry): ScreenHistory<Entry> {
  return { back: [...back, present].slice(-KEPT_SCREENS), forward: [] };
}

/** Null where there is no screen in that direction. */
export function afterStep<Entry>(
  history: ScreenHistory<Entry>,
  present: Entry,
  direction: 'back' | 'forward',
): { history: ScreenHistory<Entry>; next: Entry } | null {
  const next = history[direction].at(-1);
  if (next === undefined) return null;
  const other = direction === 'back' ? 'forward' : 'back';
  return {
    next,
    history: { ...history, [direction]: history[direction].slice(0, -1), [other]: [...history[other], present] },
  };
}
