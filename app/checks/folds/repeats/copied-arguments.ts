import { KIB } from '../../../model/limits';
import type { Sides } from '../../../model/report';
import { COMMENT } from '../../../languages/kinds';
import { type SourceText, codeLines, isLayout, isWordToken, keyOfTokens, tokensOf } from '../../../languages/tokens';
import type { FoldInput } from '../input';
import { ANY_NAME, COPIED, bracketed, depthChange } from './pattern';

/** Replaces the arguments that an edit copies from elsewhere in the old file by a token that says from where. */
export type CopyMarker = (core: Sides<string[]>) => Sides<string[]>;

const MIN_TOKENS = 4;
const MAX_TOKENS = 400;
const MAX_TRIES = 5000;
const SPACE = 32;
const MAX_FILE_CHARACTERS = 256 * KIB;

function calleeBefore(tokens: string[], bracket: number): string {
  let start = bracket - 1;
  while (tokens[start - 1] === '.' && isWordToken(tokens[start - 2] ?? '')) start -= 2;
  return isWordToken(tokens[start] ?? '') ? tokens.slice(start, bracket + 1).join('') : '';
}

/** Callees by their arguments. Only one that the file calls exactly once, so that its name leaves no choice. */
function callsIn({ sources, language }: FoldInput): Map<string, string> {
  const tokens = tokensOf(codeLines(sources.old, 0, sources.old.starts.length - 1), language);
  const calls = new Map<string, string | null>();
  for (const [start, end] of bracketed(tokens)) {
    const callee = calleeBefore(tokens, start - 1);
    const fits = callee !== '' && end - start >= MIN_TOKENS && end - start <= MAX_TOKENS;
    calls.set(callee, fits && !calls.has(callee) ? keyOfTokens(tokens.slice(start, end)) : null);
  }
  return new Map([...calls].flatMap(([callee, key]) => (key === null ? [] : [[key, callee]])));
}

const isBetweenTokens = ({ text, read }: SourceText, at: number) =>
  text.charCodeAt(at) <= SPACE || (read!.kinds[at]! & 3) === COMMENT;

/** Whether these tokens, from `start` on, are all that a pair of brackets holds. */
function fillBrackets(source: SourceText, start: number, tokens: string[]): boolean {
  const { text } = source;
  if ((source.read!.kinds[start]! & 3) === COMMENT) return false;
  let [before, at] = [start - 1, start];
  while (isBetweenTokens(source, before)) before--;
  if (depthChange(text.charAt(before)) <= 0) return false;
  for (const token of tokens) {
    for (; !text.startsWith(token, at); at++) if (!isBetweenTokens(source, at)) return false;
    at += token.length;
  }
  while (isBetweenTokens(source, at)) at++;
  return depthChange(text.charAt(at)) < 0;
}

/** Searching the text mostly spares splitting all of it into tokens. */
function mayHold(source: SourceText, inside: string[]): boolean {
  const { text } = source;
  const tokens = inside.filter((token) => !isLayout(token));
  if (!text.includes(tokens.reduce((longest, token) => (token.length > longest.length ? token : longest))))
    return false;
  let tries = MAX_TRIES;
  for (let at = text.indexOf(tokens[0]!); at >= 0; at = text.indexOf(tokens[0]!, at + 1))
    if (--tries < 0 || fillBrackets(source, at, tokens)) return true;
  return false;
}

export function copyMarkerFor(input: FoldInput): CopyMarker | null {
  if (!input.language || input.sources.old.text.length > MAX_FILE_CHARACTERS) return null;
  let calls: Map<string, string> | undefined;
  return (core) => {
    const own = new Set(core.old);
    for (const [start, end] of bracketed(core.new).toReversed()) {
      const inside = core.new.slice(start, end);
      const isBrought = (token: string) => !own.has(token) && isWordToken(token);
      if (inside.length < MIN_TOKENS || !inside.some(isBrought) || !(calls ?? mayHold(input.sources.old, inside)))
        continue;
      const callee = (calls ??= callsIn(input)).get(keyOfTokens(inside));
      if (callee === undefined) continue;
      // A name that the old lines lose is still carried if a copied string spells it out.
      const names = new Set(
        inside.filter((token) => /^["']/.test(token)).flatMap((token) => token.match(/[\w$]{4,}/g) ?? []),
      );
      const isCarried = (token: string, at: number) =>
        names.has(token) && core.old[at + 1] === '(' && core.old[at - 1] !== '.';
      return {
        old: core.old.map((token, at) => (isCarried(token, at) ? ANY_NAME : token)),
        new: core.new.toSpliced(start, end - start, COPIED + callee),
      };
    }
    return core;
  };
}
