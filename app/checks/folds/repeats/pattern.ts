import { diffStrings } from '../../../core/diff/sequence';
import { isWordToken } from '../../../languages/tokens';
import type { Range } from '../../../model/folds';
import { SIDES, type Sides } from '../../../model/report';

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

// These tokens stand for a part of a rule. A file with a NUL is not folded, so no text gives one of these.

/** Followed by the pattern of each item, as JSON. */
export const LIST = '\0list ';
/** Followed by the callee, and its opening bracket, whose arguments in the old file are meant. */
export const COPIED = '\0copied ';
export const ANY_NAME = '\0name';

export const isMarker = (token: string) => token.startsWith('\0');

/** A token as it stands, or a slot's number with the text before and after it. */
export type Piece = string | [before: string, slot: number, after: string];

export interface Pattern extends Sides<Piece[]> {
  /** What each slot holds in this edit. */
  values: string[][];
}

const MIN_STEM = 3;

/** The name in a token: a word itself, or the content of a string. */
function nameIn(token: string): string {
  return /^(["'`]).*\1$/.test(token) ? token.slice(1, -1) : token;
}

/** The longest name that a token is made from. A short one counts only where it is the token's whole name. */
function stemOf(token: string, names: Iterable<string>): string | null {
  let stem: string | null = null;
  for (const name of names) {
    const fits = name.length >= MIN_STEM ? token.includes(name) : nameIn(token) === name;
    if (fits && name.length > (stem?.length ?? 0)) stem = name;
  }
  return stem;
}

/** Which tokens of each side the other side lacks. */
function changedTokens(tokens: Sides<string[]>): Sides<boolean[]> {
  const changed = { old: tokens.old.map(() => false), new: tokens.new.map(() => false) };
  for (const { oldStart, oldEnd, newStart, newEnd } of diffStrings(tokens.old, tokens.new)) {
    changed.old.fill(true, oldStart, oldEnd);
    changed.new.fill(true, newStart, newEnd);
  }
  return changed;
}

/** The stems of the changed tokens that are made from a name which the edit carries from old to new. */
function stemsOf(tokens: Sides<string[]>, changed: Sides<boolean[]>): Map<string, string> {
  const words = (side: 'old' | 'new', isChanged: boolean) =>
    tokens[side].filter((token, at) => changed[side][at] === isChanged && isWordToken(token) && !isMarker(token));
  const [removed, added, kept] = [new Set(words('old', true)), new Set(words('new', true)), words('old', false)];
  // A word that is removed in one place and added in another has moved, which the rule must spell out.
  for (const word of removed) if (added.delete(word)) removed.delete(word);
  const stems = new Map<string, string>();
  for (const [own, other] of [
    [added, removed],
    [removed, added],
  ] as const) {
    const [carried, replaced] = [kept.map(nameIn), new Set([...other].map(nameIn))];
    for (const token of own) {
      // A name that gives way to a longer or shorter one is another name: `load` is not `safe_load` carried over.
      const stem = stems.has(token) ? null : replaced.has(nameIn(token)) ? nameIn(token) : stemOf(token, carried);
      if (stem === null) continue;
      stems.set(token, stem);
      for (const origin of other) if (nameIn(origin) === stem) stems.set(origin, stem);
    }
  }
  return stems;
}

/** How far the kept tokens from `start` reach with their brackets balanced, and without a token that must stand alone. */
function carriedEnd(tokens: string[], start: number, limit: number, standsAlone: (token: string) => boolean): number {
  let [end, depth] = [start, 0];
  for (let at = start; at < limit && !standsAlone(tokens[at]!); at++) {
    if ((depth += depthChange(tokens[at]!)) < 0) break;
    if (depth === 0 && (isWordToken(tokens[at]!) || depthChange(tokens[at]!) < 0)) end = at + 1;
  }
  return end;
}

/**
 * Describes an edit with a slot for whatever it carries from the old tokens to the new. All else is spelt out, so two
 * edits have one pattern only if they add and remove the same.
 */
export function editPatternOf(tokens: Sides<string[]>): Pattern {
  const changed = changedTokens(tokens);
  const stems = stemsOf(tokens, changed);
  const stemNames = new Set(stems.values());
  const pattern: Pattern = { old: [], new: [], values: [] };
  const slots = new Map<string, number>();
  const around = (token: string, stem: string): Piece => {
    if (!slots.has(stem)) slots.set(stem, pattern.values.push([stem]));
    const at = token.indexOf(stem);
    return [token.slice(0, at), slots.get(stem)!, token.slice(at + stem.length)];
  };
  const standsAlone = (token: string) => isMarker(token) || stemNames.has(nameIn(token));
  const at = { old: 0, new: 0 };
  for (;;) {
    for (const side of SIDES) {
      for (; changed[side][at[side]]; at[side]++) {
        const token = tokens[side][at[side]]!;
        pattern[side].push(stems.has(token) ? around(token, stems.get(token)!) : token);
      }
    }
    const token = tokens.old[at.old];
    if (token === undefined) return pattern;
    let limit = at.old;
    while (changed.old[limit] === false && changed.new[at.new + limit - at.old] === false) limit++;
    const end =
      isWordToken(token) || opensCarried(tokens.old, at.old, limit)
        ? carriedEnd(tokens.old, at.old, limit, standsAlone)
        : at.old;
    let piece: Piece = token;
    if (end > at.old) piece = ['', pattern.values.push(tokens.old.slice(at.old, end)), ''];
    else if (stemNames.has(nameIn(token)) && !isMarker(token)) piece = around(token, nameIn(token));
    const length = Math.max(1, end - at.old);
    for (const side of SIDES) {
      pattern[side].push(piece);
      at[side] += length;
    }
  }
}

/** A list or object that is carried whole is a value like any other, unless it follows a name as its arguments. */
function opensCarried(tokens: string[], start: number, limit: number): boolean {
  const isValue = depthChange(tokens[start]!) > 0 && !isWordToken(tokens[start - 1] ?? '');
  return isValue && bracketed(tokens.slice(start, limit)).some(([from]) => from === 1);
}
