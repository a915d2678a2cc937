import { TareError, causeOf } from '../errors';

/** An answer as it crosses a process or thread, which a thrown error would not do intact. */
export type Outcome<T = unknown> = { value: T } | { error: string };

export async function outcomeOf<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    return { error: causeOf(error) };
  }
}

export function valueOf<T>(outcome: Outcome<T>): T {
  if ('error' in outcome) throw new TareError(outcome.error);
  return outcome.value;
}
