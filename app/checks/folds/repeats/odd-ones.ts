import { SIDES } from '../../../model/report';
import { isWordToken } from '../../../languages/tokens';
import { type Candidate, type EditKind, piecesOfCandidate } from './candidates';
import { isMarker } from './markers';

/** Each edit that is left over is held against this many of the largest groups. */
const MAX_GROUPS = 40;

/** What a rule spells out on each side. */
function spelling(candidate: Candidate): Set<string> {
  const [pieces, spelt] = [piecesOfCandidate(candidate), new Set<string>()];
  for (const side of SIDES) {
    for (const piece of pieces[side]) {
      const text = typeof piece === 'string' ? piece : piece[0] + piece[2];
      if (isWordToken(text) && !isMarker(text)) spelt.add(side + text);
    }
  }
  return spelt;
}

/** Returns a function that finds the group, by index, which an edit all but belongs to. Largest groups come first. */
export function nearMissFinder(groups: readonly Candidate[][]): (edit: Candidate) => number {
  const examples = groups.slice(0, MAX_GROUPS).map((members) => ({ members, words: [...spelling(members[0]!)] }));
  const find = (edit: Candidate) => {
    const own = spelling(edit);
    return examples.findIndex(({ members, words }) => {
      if (members[0]!.kind === edit.kind) return true;
      if (own.size > words.length * 2 + 4) return false;
      // Lines that are only added depart from no rule that rewrites.
      if (SIDES.some((side) => edit.lines[side].length === 0 && members[0]!.lines[side].length > 0)) return false;
      const shared = words.filter((word) => own.has(word)).length;
      const isPart = shared === own.size && shared * 2 >= words.length;
      const lacksOne = shared === words.length - 1 && (shared > 1 || own.size <= 2);
      return shared > 0 && (shared === words.length || isPart || lacksOne);
    });
  };
  // By which sides have lines.
  const known = [new Map<EditKind, number>(), new Map<EditKind, number>(), new Map<EditKind, number>()];
  return (edit) => {
    const { kind, lines } = edit;
    const found = known[lines.old.length === 0 ? 0 : lines.new.length === 0 ? 1 : 2]!;
    return found.get(kind) ?? found.set(kind, find(edit)).get(kind)!;
  };
}

/** Drops each small group that all but belongs to a far larger one: a departure is no less odd for being made thrice. */
export function withoutDepartures(groups: Candidate[][]): Candidate[][] {
  const largestFirst = groups.toSorted((a, b) => b.length - a.length);
  const findNearMiss = nearMissFinder(largestFirst);
  return groups.filter((members) => {
    const { length } = largestFirst[findNearMiss(members[0]!)] ?? members;
    return length < members.length * 2 || members.length > Math.max(3, length / 50);
  });
}
