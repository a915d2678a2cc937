// Questions about a run of tokens.
import type { Extent } from '../positions';
import { COMMA, DOT, NAME, OPEN, SQUARE, STRING, type Tokens } from './tokenize';

/** Tokens by index, from the first to the one after the last. */
export interface TokenRun {
  first: number;
  end: number;
}

export const extentOfRun = ({ starts, ends }: Tokens, { first, end }: TokenRun): Extent => ({
  start: starts[first]!,
  end: ends[end - 1]!,
});

export function textOfRun({ text, starts, ends }: Tokens, first: number, end = first + 1): string {
  return first < end ? text.slice(starts[first], ends[end - 1]) : '';
}

export function isToken({ text, starts, ends }: Tokens, at: number, word: string): boolean {
  return ends[at]! - starts[at]! === word.length && text.startsWith(word, starts[at]);
}

/** Python takes `ｅｖａｌ` for `eval`. */
export function nameAt(tokens: Tokens, at: number): string {
  const name = textOfRun(tokens, at);
  return tokens.hasWideNames ? name.normalize('NFKC') : name;
}

/** The token after this one, or after its brackets. */
export const stepOver = ({ partners }: Tokens, at: number): number => Math.max(at, partners[at]!) + 1;

/** The first token of this type outside brackets and outside a lambda's parameters. `end` if there is none. */
export function seek(tokens: Tokens, type: number, first: number, end: number): number {
  const { types, partners, hasLambda } = tokens;
  let lambdas = 0;
  for (let at = first; at < end; at = (partners[at]! > at ? partners[at]! : at) + 1) {
    if (lambdas === 0 && types[at] === type) return at;
    if (!hasLambda) continue;
    if (types[at] === NAME && isToken(tokens, at, 'lambda')) lambdas++;
    else if (lambdas > 0 && isToken(tokens, at, ':')) lambdas--;
  }
  return end;
}

/** The runs between the tokens of one type, without the empty ones. */
export function splitAt(tokens: Tokens, type: number, first: number, end: number): TokenRun[] {
  const runs: TokenRun[] = [];
  for (let from = first, to = first; from < end; from = to + 1)
    if ((to = seek(tokens, type, from, end)) > from) runs.push({ first: from, end: to });
  return runs;
}

/** Where `a.b.c` ends. */
export function dottedEnd({ types }: Tokens, first: number, end: number): number {
  if (first >= end || types[first] !== NAME) return first;
  let at = first + 1;
  while (at + 1 < end && types[at] === DOT && types[at + 1] === NAME) at += 2;
  return at;
}

/** The tokens without the spacing between them. */
export function joinedNames(tokens: Tokens, first: number, end: number): string {
  let name = '';
  for (let at = first; at < end; at++) name += nameAt(tokens, at);
  return name;
}

/** What stands between the quotes, for a token that is a plain string. */
export function stringAt(tokens: Tokens, at: number): string | undefined {
  if (tokens.types[at] !== STRING) return undefined;
  const written = textOfRun(tokens, at);
  const quotes = /"""|'''|["']/.exec(written)!;
  return written.slice(quotes.index + quotes[0].length, -quotes[0].length);
}

export function hasCall({ types }: Tokens, first: number, end: number): boolean {
  for (let at = first + 1; at < end; at++)
    if (types[at] === OPEN && types[at - 1] !== SQUARE && types[at - 1] !== COMMA) return true;
  return false;
}
