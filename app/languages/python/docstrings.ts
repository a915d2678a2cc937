import { COMMENT, contextOf } from '../kinds';
import { textOfRun } from './spans';
import type { Statement } from './statements';
import { STRING, type Tokens } from './tokenize';

/** An escape that Python may refuse. Whether it knows a `\N{…}` depends on its version. */
const ESCAPE = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|([xuUN])|\\)/g;

export const isBareString = ({ types }: Tokens, { first, end, body }: Statement): boolean =>
  types[first] === STRING && end === first + 1 && !body;

function isInert(tokens: Tokens, token: number): boolean {
  const written = textOfRun(tokens, token);
  if (!/^[ru]?["']/i.test(written)) return false;
  if (/^r/i.test(written) || !written.includes('\\')) return true;
  for (const [, doubtful] of written.matchAll(ESCAPE)) if (doubtful) return false;
  return true;
}

/** A program that reads its docstrings may run them. */
function readsDocstrings({ text, kinds, starts, ends }: Tokens, docstrings: readonly number[]): boolean {
  let next = 0;
  for (const { index } of text.matchAll(/\b__doc__\b(?! {0,8}=[^=])|\bgetdoc\(/g)) {
    while (next < docstrings.length && ends[docstrings[next]!]! <= index) next++;
    const inDocstring = next < docstrings.length && starts[docstrings[next]!]! <= index;
    if (!inDocstring && contextOf(kinds[index]!) !== 'comment') return true;
  }
  return false;
}

/** Turns docstrings into comments, unless their text can decide whether or how the file runs. Returns the text without them. */
export function markDocstrings(tokens: Tokens, statements: readonly Statement[]): string {
  const docstrings: number[] = [];
  function note(body: readonly Statement[], isDocumented: boolean): void {
    const first = isDocumented && body.length > 0 && body[0]!;
    if (first && first.alone && isBareString(tokens, first) && isInert(tokens, first.first))
      docstrings.push(first.first);
    for (const each of body) if (each.body) note(each.body, each.word === 'def' || each.word === 'class');
  }
  note(statements, true);
  const { text, kinds, starts, ends } = tokens;
  const code = [0, ...docstrings.map((token) => ends[token]!)]
    .map((from, at) => text.slice(from, starts[docstrings[at] ?? -1]))
    .join('');
  if (!/__doc__|getdoc\(/.test(code) || !readsDocstrings(tokens, docstrings))
    for (const token of docstrings) kinds.fill(COMMENT, starts[token], ends[token]);
  return code;
}
