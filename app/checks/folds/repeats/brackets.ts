import type { Range } from '../../../model/folds';

/** 1 for a token that opens a bracket, -1 for one that closes it. */
export function depthChange(token: string): number {
  if (token.length !== 1) return 0;
  if (token === '(' || token === '[' || token === '{') return 1;
  return token === ')' || token === ']' || token === '}' ? -1 : 0;
}

/** The contents of each pair of brackets, inner pairs before the pairs around them. */
export function bracketed(tokens: readonly string[]): Range[] {
  const open: number[] = [];
  const ranges: Range[] = [];
  tokens.forEach((token, at) => {
    const change = depthChange(token);
    if (change > 0) open.push(at + 1);
    else if (change < 0 && open.length > 0) ranges.push([open.pop()!, at]);
  });
  return ranges;
}

/** How many brackets some of the tokens close without opening them, and open without closing them. */
export function unmatched(tokens: readonly string[], start: number, end: number): { closing: number; opening: number } {
  let depth = 0;
  let closing = 0;
  for (let at = start; at < end; at++) closing = Math.max(closing, -(depth += depthChange(tokens[at]!)));
  return { closing, opening: depth + closing };
}

/** Splits at the commas outside brackets. A trailing comma starts no item. */
export function itemsOf(tokens: readonly string[]): string[][] {
  const items: string[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += depthChange(token);
    if (token === ',' && depth === 0) items.push([]);
    else items.at(-1)!.push(token);
  }
  return items.at(-1)!.length === 0 ? items.slice(0, -1) : items;
}
