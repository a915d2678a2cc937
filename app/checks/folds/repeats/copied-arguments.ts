import { KIB } from '../../../model/limits';
import type { Sides } from '../../../model/report';
import { type SourceText, codeLines, isLayout, isWordToken, keyOfTokens, tokensOf } from '../../../languages/tokens';
import type { FoldInput } from '../input';
import { ANY_NAME, COPIED, bracketed } from './pattern';

/** Replaces the arguments that an edit copies from elsewhere in the old file by a token that says from where. */
export type CopyMarker = (core: Sides<string[]>) => Sides<string[]>;

const MIN_TOKENS = 4;
const MAX_TOKENS = 400;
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

/** Searching the text mostly spares splitting all of it into tokens. */
const mayHold = ({ text }: SourceText, tokens: string[]) =>
  tokens.every((token) => isLayout(token) || text.includes(token));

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
