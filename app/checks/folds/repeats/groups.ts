import { isWordToken } from '../../../languages/tokens';
import type { Group, Member } from '../../../model/folds';
import { groupedBy } from '../../../model/multimap';
import { SIDES } from '../../../model/report';
import { isUnlabelled, label } from '../input';
import { type Candidate, type Choice, type EditKind, piecesOfCandidate, ruleOfCandidate } from './candidates';
import { isMarker } from './pattern';
import { wordingOf } from './wording';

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
function nearMissFinder(groups: readonly Candidate[][]): (edit: Candidate) => number {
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
function withoutDepartures(groups: Candidate[][]): Candidate[][] {
  const largestFirst = groups.toSorted((a, b) => b.length - a.length);
  const findNearMiss = nearMissFinder(largestFirst);
  return groups.filter((members) => {
    const { length } = largestFirst[findNearMiss(members[0]!)] ?? members;
    return length < members.length * 2 || members.length > Math.max(3, length / 50);
  });
}

/** Twice may be chance. */
const MIN_MEMBERS = 3;
/** Edits this close share a hunk. */
const MAX_GAP = 6;

const isFree = (candidate: Candidate | null): candidate is Candidate =>
  candidate !== null && isUnlabelled(candidate.labels, candidate.lines);

/** Takes each edit whole or line by line, whichever follows the more common rule. */
function choose(choices: readonly Choice[]): Candidate[] {
  const free = choices.map(({ whole, parts }) => ({
    whole: isFree(whole) ? whole : null,
    parts: parts.filter(isFree),
  }));
  const byKind = groupedBy(
    free.flatMap(({ whole, parts }) => (whole ? [whole, ...parts] : parts)),
    ({ kind }) => kind,
  );
  const count = ({ kind }: Candidate) => byKind.get(kind)!.length;
  return free.flatMap(({ whole, parts }) => {
    if (!whole) return parts;
    const isSameRule = parts.length > 0 && parts.every(({ kind }) => kind === whole.kind);
    return isSameRule || parts.some((part) => count(part) > count(whole)) ? parts : [whole];
  });
}

/** Where most members add or remove their lines beside the same code, that place is part of the rule. */
function byPlace(members: Candidate[]): Candidate[][] {
  const places = groupedBy(
    members.flatMap(({ anchors }) => anchors ?? []),
    (anchor) => anchor,
  );
  const [usual] = [...places.values()].toSorted((a, b) => b.length - a.length);
  if (!usual || usual.length < 2 || usual.length * 2 <= members.length) return [members];
  return [...groupedBy(members, ({ anchors }) => String(anchors!.includes(usual[0]!))).values()];
}

const follows = (a: Member, b: Member) => a.file === b.file && b.old[0] >= a.old[1] && b.old[0] - a.old[1] <= MAX_GAP;

/** Joins groups whose members always stand together, such as an import and the lines that use it. */
function chained(groups: Candidate[][]): Candidate[][][] {
  const chains: Candidate[][][] = [];
  const open = new Map<string, Candidate[][]>();
  for (const members of groups) {
    const key = `${members.length} ${members[0]!.member.file}`;
    const chain = open.get(key);
    if (chain?.at(-1)!.every(({ member }, at) => follows(member, members[at]!.member))) chain.push(members);
    else open.set(key, chains[chains.push([members]) - 1]!);
  }
  return chains;
}

const distinctRulesOf = (members: Candidate[]) =>
  Array.from(groupedBy(members, ({ slots }) => slots).values(), ([first]) => ruleOfCandidate(first!));

function foldChain(chain: Candidate[][], index: number): Group {
  const first = chain[0]!;
  // The shortest member is the easiest to check against the rule.
  const example = first.reduce((best, { size }, at) => (size < first[best]!.size ? at : best), 0);
  const [shown, folded] = [
    { fold: null, note: 'example', group: index } as const,
    { fold: 'repeated', group: index } as const,
  ];
  for (const members of chain)
    members.forEach(({ labels, lines }, at) => label(labels, lines, at === example ? shown : folded));
  const members = first.map(({ member }, at): Member => {
    const last = chain.at(-1)![at]!.member;
    return { file: member.file, old: [member.old[0], last.old[1]], new: [member.new[0], last.new[1]] };
  });
  const wordings = chain.map((part) => wordingOf(distinctRulesOf(part), part[0]!.kind.isCode));
  const joined = (side: 'old' | 'new') => wordings.flatMap(({ rule }) => rule[side] || []).join('\n⋯\n');
  return {
    rule: { old: joined('old'), new: joined('new') },
    sources: wordings.flatMap(({ sources }) => sources),
    members: [members[example]!, ...members.toSpliced(example, 1)],
    odd: [],
    files: new Set(members.map(({ file }) => file)).size,
  };
}

/** Groups the edits that follow one rule, and folds all but one example of each group. The largest comes first. */
export function foldRepeats(choices: readonly Choice[]): Group[] {
  const chosen = choose(choices);
  const repeated = [...groupedBy(chosen, ({ kind }) => kind).values()]
    .flatMap(byPlace)
    .filter(({ length }) => length >= MIN_MEMBERS);
  const chains = chained(withoutDepartures(repeated)).toSorted((a, b) => b[0]!.length - a[0]!.length);
  const groups = chains.map(foldChain);
  const owners = chains.flatMap((chain, index) => chain.map(() => index));
  const findNearMiss = nearMissFinder(chains.flat());
  const nearMisses = groups.map((): Candidate[] => []);
  for (const edit of chosen.filter(isFree)) {
    nearMisses[owners[findNearMiss(edit)] ?? -1]?.push(edit);
  }
  nearMisses.forEach((edits, group) => {
    // Where the departures outnumber the members, nothing is odd about them.
    if (edits.length > groups[group]!.members.length) return;
    for (const { labels, lines } of edits) label(labels, lines, { fold: null, note: 'odd', group });
    groups[group]!.odd = edits.map(({ member }) => member);
  });
  return groups;
}
