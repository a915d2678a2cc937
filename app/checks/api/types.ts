// Tare has no type checker. It compares types as text, and understands only their unions.
import { type OutlineLine, smallDiffOf } from '../../core/diff/small-diff';
import type { Grade } from '../../model/insights';
import { MAX_CHANGE_IN_WORDS, type SmallDiff } from '../../model/small-diff';

const TAKES_ALL = /^(?:any|unknown|Any|object)$/;
const MAX_NESTING = 8;

function splitOutsideBrackets(text: string, sign: string): string[] {
  if (!text.includes(sign)) return [text.trim()];
  const parts: string[] = [];
  let [depth, start] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    if ('([{<'.includes(text[at]!)) depth++;
    else if (')]}>'.includes(text[at]!) && text[at - 1] !== '=') depth--;
    else if (depth === 0 && text[at] === sign) {
      parts.push(text.slice(start, at).trim());
      start = at + 1;
    }
  }
  return [...parts, text.slice(start).trim()];
}

/** The members of a union, however it is spelt. */
function alternativesOf(type: string, depth = 0): string[] {
  return splitOutsideBrackets(type, '|').flatMap((part) => {
    const [, word, inner = ''] = (depth < MAX_NESTING && /^(Optional|Union|Literal)\[(.*)\]$/.exec(part)) || [];
    if (word === undefined) return part;
    const members = splitOutsideBrackets(inner, ',').flatMap((each) => alternativesOf(each, depth + 1));
    return word === 'Optional' ? [...members, 'None'] : members;
  });
}

function covers(wide: string, alternatives: string[], narrow: string[]): boolean {
  const members = new Set(alternatives);
  return TAKES_ALL.test(wide) || narrow.every((each) => members.has(each));
}

/** Null where the type is the same, or was not given before. An input may widen, and an output may narrow. */
export function gradeOfRetyping(
  before: string | null,
  after: string | null,
  flow: 'input' | 'output' | 'both',
): Grade | null {
  if (before === null || before === after) return null;
  if (after === null) return 'none';
  const [from, to] = [alternativesOf(before), alternativesOf(after)];
  const [widens, narrows] = [covers(after, to, from), covers(before, from, to)];
  if (widens && narrows) return null;
  if (flow === 'input') return widens ? 'none' : 'may-break';
  const wasNothing = /^(?:void|None)$/.test(before);
  return flow === 'output' && ((narrows && !TAKES_ALL.test(before)) || wasNothing) ? 'none' : 'may-break';
}

/** A type that is no longer than this stays on one line. */
const MAX_MEMBER_LENGTH = 60;

/** Where the longest bracket at the top of a type opens and closes. */
function longestBracket(type: string): [open: number, close: number] | null {
  let [depth, open, longest]: [number, number, [number, number] | null] = [0, 0, null];
  for (let at = 0; at < type.length; at++) {
    if ('([{<'.includes(type[at]!) && depth++ === 0) open = at;
    else if (')]}>'.includes(type[at]!) && type[at - 1] !== '=' && --depth === 0)
      if (!longest || at - open > longest[1] - longest[0]) longest = [open, at];
  }
  return longest;
}

/** A line for each member of a union, an intersection or a bracket, as far in as the members are long. */
function outlineOf(type: string, holders: string[] = []): OutlineLine[] {
  const whole = [{ holders, text: type }];
  if (holders.length > MAX_NESTING || (holders.length > 0 && type.length <= MAX_MEMBER_LENGTH)) return whole;
  const [, name = '', value = type] = /^([\w$ "'-]+\??:) (.*)$/s.exec(type) ?? [];
  for (const sign of '|&') {
    const members = splitOutsideBrackets(value, sign).filter(Boolean);
    if (members.length < 2) continue;
    const within = name ? [...holders, name] : holders;
    const lines = members.flatMap((member) =>
      member.length <= MAX_MEMBER_LENGTH ? { holders: within, text: `${sign} ${member}` } : outlineOf(member, within),
    );
    return name ? [{ holders, text: name }, ...lines] : lines;
  }
  const [open, close] = longestBracket(type) ?? [];
  if (open === undefined || type.length <= MAX_MEMBER_LENGTH) return whole;
  const text = `${type.slice(0, open + 1)}…${type.slice(close)}`;
  const members = splitOutsideBrackets(type.slice(open + 1, close), ',').flatMap((each) =>
    splitOutsideBrackets(each, ';'),
  );
  return [{ holders, text }, ...members.filter(Boolean).flatMap((member) => outlineOf(member, [...holders, text]))];
}

/** What changed within a long type, from a detail such as `returns OLD → NEW`. */
export function retypingDiff(detail: string): SmallDiff | undefined {
  const lead = detail.startsWith('returns ') ? ['returns'] : [];
  const types = splitOutsideBrackets(detail.replace(/^returns /, ''), '→');
  if (detail.length <= MAX_CHANGE_IN_WORDS || types.length !== 2) return undefined;
  const [before, after] = types.map((type) =>
    outlineOf(type).map(({ holders, text }) => ({ holders: [...lead, ...holders], text })),
  );
  const known = new Set(before!.map(({ text }) => text));
  // Two types with no member in common are best read whole.
  const whole = (text: string) => [{ holders: lead, text }];
  const isAkin = after!.some(({ text }) => known.has(text));
  const diff = smallDiffOf([isAkin ? { old: before!, new: after! } : { old: whole(types[0]!), new: whole(types[1]!) }]);
  return diff.lines.length > 0 ? diff : undefined;
}
