// Finds the upgrade behind an error that its declarations do not settle: the one whose old version makes it go away.
import type { Move } from './checker';

/** Each is one more run of a checker. */
const MAX_TRIALS = 6;

export interface Suspected {
  /** The likeliest first. */
  suspects: Move[];
  isCertain: boolean;
}

/**
 * `involved` are all the upgrades that the checker read, the likeliest first. `remaining` checks the new side with one
 * of them put back, and gives those of the errors that are still there. An error that no trial settles goes to its
 * likeliest suspect that was not cleared, or else to its likeliest, because two upgrades can each cause it.
 */
export async function blame<Error extends Suspected>(
  errors: readonly Error[],
  involved: readonly Move[],
  remaining: (move: Move, errors: Error[]) => Promise<Error[]>,
): Promise<Map<Error, Move | null>> {
  const blamed = new Map<Error, Move | null>();
  for (const error of errors)
    if (error.isCertain || involved.length === 1) blamed.set(error, error.suspects[0] ?? involved[0] ?? null);
  const tried = new Set<Move>();
  const open = () => errors.filter((error) => !blamed.has(error));
  const untried = (moves: readonly Move[]) => moves.find((move) => !tried.has(move));
  while (tried.size < MAX_TRIALS && open().length > 0) {
    const move = untried([...open().flatMap(({ suspects }) => untried(suspects) ?? []), ...involved]);
    if (!move) break;
    tried.add(move);
    const kept = new Set(await remaining(move, open()));
    for (const error of open()) if (!kept.has(error)) blamed.set(error, move);
  }
  for (const error of open()) blamed.set(error, untried(error.suspects) ?? error.suspects[0] ?? null);
  return blamed;
}
