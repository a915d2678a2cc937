import { create } from 'zustand';
import { causeOf } from '../../app/model/errors';
import type { LookUp, Match } from '../../app/model/library';
import { call } from '../bridge';
import { openPackage } from './open-package';
import { compare, goHome } from '../shell/screens';

interface LookUpState extends LookUp {
  text: string;
  /** Counts look-ups, so that a late answer is dropped. */
  round: number;
  isBusy: boolean;
  error: string | null;
}

const IDLE = { matches: [], elsewhere: [], isBusy: false, error: null };

export const useLookUp = create<LookUpState>(() => ({ ...IDLE, text: '', round: 0 }));

export function setText(text: string): void {
  if (useLookUp.getState().isBusy) void call('cancelLookUp', undefined);
  useLookUp.setState(({ round }) => ({ ...IDLE, text, round: round + 1 }));
}

/** Versions that were named open at once. A bare name gets its pickers. */
export function chooseMatch(match: Match): void {
  if (match.isComplete) openPackage(match);
  else useLookUp.setState({ matches: [match] });
}

export async function findTyped(text: string): Promise<void> {
  setText(text);
  if (text.trim() === '') return;
  const { round } = useLookUp.getState();
  useLookUp.setState({ isBusy: true });
  const isWanted = () => useLookUp.getState().round === round;
  try {
    if (/^\s*tare:/i.test(text)) {
      const sources = await call('readLink', { link: text.trim() });
      if (isWanted()) compare(sources);
      return;
    }
    const answer = await call('lookUp', { text });
    if (!isWanted()) return;
    useLookUp.setState({ ...IDLE, ...answer });
    if (answer.matches.length === 1) chooseMatch(answer.matches[0]!);
  } catch (error) {
    if (isWanted()) useLookUp.setState({ ...IDLE, error: causeOf(error) });
  }
}

export const PACKAGE_FIELD = 'package-field';

export function findPackage(): void {
  const field = document.getElementById(PACKAGE_FIELD);
  if (field) return field.focus();
  goHome();
}
