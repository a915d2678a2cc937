// Tare has no type checker. It compares types as text, and understands only their unions.
import type { Grade } from '../../model/insights';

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
