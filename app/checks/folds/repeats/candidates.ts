import type { Member, Range } from '../../../model/folds';
import type { Sides } from '../../../model/report';
import { type CodeLine, codeLine, isWordToken, keyOfTokens, tokensOf } from '../../../languages/tokens';
import { type Edit, type Labels, type LineNumbers, type FoldInput, linesIn } from '../input';
import type { Piece } from './pattern';
import { type EditRule, type RuleSearch, ruleOf } from './rule';

/** One object for each rule's key within a language: an example in a README cannot stand for an edit to code. */
export interface EditKind {
  key: string;
  isCode: boolean;
}

export interface CandidateSearch extends RuleSearch {
  /** By their keys, for the file's language. */
  kinds: Map<string, EditKind>;
}

/** Lines that could be one member of a group. */
export interface Candidate {
  member: Member;
  labels: Labels;
  lines: LineNumbers;
  /** The rest of its rule, as JSON. */
  slots: string;
  kind: EditKind;
  /** For lines that are only added or only removed: the code above and below them. */
  anchors: string[] | null;
  size: number;
}

export function piecesOfCandidate({ kind: { key } }: Candidate): Sides<Piece[]> & { key: string } {
  const [before, after] = JSON.parse(key) as [Piece[], Piece[]];
  return { old: before, new: after, key };
}

export function ruleOfCandidate(candidate: Candidate): EditRule {
  return { ...piecesOfCandidate(candidate), ...(JSON.parse(candidate.slots) as Pick<EditRule, 'values' | 'items'>) };
}

/** An edit can be a member as a whole, or line by line. */
export interface Choice {
  whole: Candidate | null;
  parts: Candidate[];
}

/** Longer edits are nobody's example. */
const MAX_LINES = 200;
const MAX_ALIGNED_PAIRS = 2500;
const ANCHOR_REACH = 200;

/** The tokens of the nearest line of code above (-1) or below (1) an edit. */
export function neighbourLine({ sources }: FoldInput, edit: Edit, step: 1 | -1): string {
  const side = edit.new.length > 0 ? 'new' : 'old';
  const from = edit[side].at(step < 0 ? 0 : -1)!.index;
  for (
    let at = from + step;
    at >= 0 && at < sources[side].starts.length - 1 && Math.abs(at - from) < ANCHOR_REACH;
    at += step
  ) {
    const { starts } = sources[side];
    if (starts[at + 1]! - starts[at]! > 1000) break;
    const { tokens } = codeLine(sources[side], at);
    if (tokens.length > 0) return keyOfTokens(tokens);
  }
  return '';
}

function likeness(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  const score = (2 * shared) / (a.size + b.size || 1);
  return score >= 0.4 ? score : 0;
}

/** Pairs old lines with the new lines most like them, in order. */
function linePairs({ old: before, new: after }: Edit): [CodeLine, CodeLine][] {
  if (before.length * after.length > MAX_ALIGNED_PAIRS || (before.length === 1 && after.length === 1))
    return before.length === after.length ? before.map((line, at) => [line, after[at]!]) : [];
  const [a, b] = [before, after].map((lines) => lines.map(({ tokens }) => new Set(tokens.filter(isWordToken))));
  const best = Array.from({ length: before.length + 1 }, () => new Float64Array(after.length + 1));
  for (let i = before.length - 1; i >= 0; i--) {
    for (let j = after.length - 1; j >= 0; j--) {
      // Lines that have nothing in common are still a pair when they stand in the same place.
      const score = likeness(a![i]!, b![j]!) || (i === j && before.length === after.length ? 0.1 : 0);
      best[i]![j] = Math.max(best[i + 1]![j]!, best[i]![j + 1]!, best[i + 1]![j + 1]! + score);
    }
  }
  const pairs: [CodeLine, CodeLine][] = [];
  for (let i = 0, j = 0; i < before.length && j < after.length;) {
    if (best[i]![j] === best[i + 1]![j]) i++;
    else if (best[i]![j] === best[i]![j + 1]) j++;
    else pairs.push([before[i++]!, after[j++]!]);
  }
  return pairs;
}

const isDirective = (line: CodeLine) => line.isDirective;

function rangeOf(lines: CodeLine[], within: Range): Range {
  return lines.length > 0 ? [lines[0]!.index, lines.at(-1)!.index + 1] : [within[0], within[0]];
}

function candidateOf(input: FoldInput, file: number, edit: Edit, search: CandidateSearch): Candidate | null {
  const count = edit.old.length + edit.new.length;
  if (count > MAX_LINES || edit.old.some(isDirective) || edit.new.some(isDirective)) return null;
  const tokens = { old: tokensOf(edit.old, input.language), new: tokensOf(edit.new, input.language) };
  const rule = ruleOf(tokens, search);
  if (!rule) return null;
  const [{ kinds }, { key }] = [search, rule];
  const isOneSided = edit.old.length === 0 || edit.new.length === 0;
  return {
    member: { file, old: rangeOf(edit.old, edit.within.old), new: rangeOf(edit.new, edit.within.new) },
    labels: input.labels,
    lines: linesIn(edit),
    slots: rule.slots,
    kind: kinds.get(key) ?? kinds.set(key, { key, isCode: input.language !== null }).get(key)!,
    anchors: isOneSided ? [`above ${neighbourLine(input, edit, -1)}`, `below ${neighbourLine(input, edit, 1)}`] : null,
    size: count * 1000 + tokens.old.length + tokens.new.length,
  };
}

export function choiceOf(input: FoldInput, file: number, edit: Edit, search: CandidateSearch): Choice {
  const whole = candidateOf(input, file, edit, search);
  if (edit.old.length * edit.new.length <= 1) return { whole, parts: [] };
  const plain = { ...search, markCopies: null };
  const parts = linePairs(edit).map((pair) =>
    candidateOf(input, file, { within: edit.within, old: [pair[0]], new: [pair[1]] }, plain),
  );
  return { whole, parts: parts.filter((part) => part !== null) };
}
