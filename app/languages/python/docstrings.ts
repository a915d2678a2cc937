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
  if (tokens.types[token] !== STRING || !/^[ru]?["']/i.test(written)) return false;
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

/**
 * Turns docstrings into comments, unless their text can decide whether or how the file runs. Returns the text
 * without the strings that stand alone.
 */
export function markDocstrings(tokens: Tokens, statements: readonly Statement[]): string {
  const { text, kinds, starts, ends } = tokens;
  const docstrings: number[] = [];
  const pieces: string[] = [];
  let from = 0;
  function note(body: readonly Statement[], isDocumented: boolean): void {
    for (let at = 0; at < body.length; at++) {
      const statement = body[at]!;
      const { first, word } = statement;
      if (statement.body) note(statement.body, word === 'def' || word === 'class');
      else if (isBareString(tokens, statement)) {
        if (at === 0 && isDocumented && statement.alone && isInert(tokens, first)) docstrings.push(first);
        pieces.push(text.slice(from, starts[first]));
        from = ends[first]!;
      }
    }
  }
  note(statements, true);
  pieces.push(text.slice(from));
  const code = pieces.join('');
  if (!/__doc__|getdoc\(/.test(code) || !readsDocstrings(tokens, docstrings))
    for (const token of docstrings) kinds.fill(COMMENT, starts[token], ends[token]);
  return code;
}
