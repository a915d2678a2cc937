import { create } from 'zustand';
import type { Side, Sides } from '../../app/model/report';
import type { Source } from '../../app/model/source';

/** A side that waits for its partner. `aim` is the slot that the user put it in, if any. */
export interface WaitingSide {
  source: Source;
  aim: Side | null;
}

export const useSlots = create<{ waiting: WaitingSide | null }>(() => ({ waiting: null }));

export const emptySlots = () => useSlots.setState({ waiting: null });

/** A slot that was aimed at is honoured. Two drops on one slot aim at nothing, and are ordered by their versions. */
export function pairUp(first: WaitingSide, second: WaitingSide): { sources: Sides<Source>; ordered: boolean } {
  const isFirstNew = first.aim === 'new';
  const [before, after] = isFirstNew ? [second, first] : [first, second];
  const shownIn = first.aim ?? 'old';
  return {
    sources: { old: before.source, new: after.source },
    ordered: first.aim !== second.aim && second.aim !== shownIn,
  };
}

/** The local side that a failure does not name. An error begins with the label of the side at fault. */
export function sideWithoutFault(sources: Sides<Source>, message: string, ordered: boolean): WaitingSide | null {
  const [isOldBad, isNewBad] = [sources.old, sources.new].map(({ label }) => message.startsWith(`${label}:`));
  const side = isOldBad ? 'new' : 'old';
  return isOldBad !== isNewBad && sources[side].kind === 'chosen'
    ? { source: sources[side], aim: ordered ? side : null }
    : null;
}
