import type { Range } from '../../../model/folds';
import { SIDES, type Sides } from '../../../model/report';
import { isLayout, isWordToken, sameTokens } from '../../../languages/tokens';
import type { CopyMarker } from './copied-arguments';
import {
  ANY_NAME,
  LIST,
  type Pattern,
  type Piece,
  bracketed,
  depthChange,
  editPatternOf,
  itemsOf,
  unmatched,
} from './pattern';

/** How an edit turns its old tokens into its new ones. Edits with one key add and remove the same. */
export interface EditRule extends Pattern {
  key: string;
  /** The length of the list in this edit, if the rule has one. */
  items?: number;
}

/** A rule as two texts. Kept as they are, tokens would hold their file's whole text in memory. */
export interface PackedRule {
  key: string;
  /** Its `values` and `items`, as JSON. */
  slots: string;
}

/** What finding rules needs beside an edit's tokens. */
export interface RuleSearch {
  markCopies: CopyMarker | null;
  /** By the tokens that change. Generated code and the builds of one source make the same edit many times. */
  known: Map<string, PackedRule>;
}

/** A longer edit is grouped only with its exact copies. */
const MAX_PATTERN_TOKENS = 400;
const MAX_LISTS = 12;
/** Words that mean nothing without the name that they apply to. */
const BARE_WORD = /^(?:true|false|null|undefined|none|not|and|or|is|in|await|[\d.].*|.{0,2})$/i;

const keyOf = (before: Piece[], after: Piece[]) => JSON.stringify([before, after]);
const spelt = (before: Piece[], after: Piece[]): PackedRule => ({ key: keyOf(before, after), slots: '{"values":[]}' });

/** How many tokens at each end take no part in the edit. Brackets that it opens or closes are a part of it. */
function margins(tokens: Sides<string[]>): { head: number; tail: number } {
  const { old: a, new: b } = tokens;
  const shorter = Math.min(a.length, b.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  const before = unmatched(a, head, a.length - tail);
  const after = unmatched(b, head, b.length - tail);
  for (let open = Math.max(before.opening, after.opening); open > 0 && tail > 0;) open += depthChange(a.at(-tail--)!);
  for (let closed = Math.max(before.closing, after.closing); closed > 0 && head > 0;) closed -= depthChange(a[--head]!);
  return { head, tail };
}

/** A run of tokens, split at its commas. */
interface Listing {
  items: string[][];
  endsInComma: boolean;
}

const listingOf = (tokens: string[]): Listing => ({ items: itemsOf(tokens), endsInComma: tokens.at(-1) === ',' });

/** The one rule that turns each old item into the new item in its place. */
function itemRule<Found extends { key: string }>(
  lists: Sides<Listing>,
  ruleFor: (item: Sides<string[]>) => Found | null,
  skipSame: boolean,
): Found | null {
  const before = lists.old.items;
  const after = lists.new.items;
  if (before.length !== after.length || lists.old.endsInComma !== lists.new.endsInComma) return null;
  let shared: Found | null = null;
  for (let at = 0; at < before.length; at++) {
    const item = before[at]!;
    const isSame = sameTokens(item, after[at]!);
    if (isSame && skipSame) continue;
    const rule = isSame ? null : ruleFor({ old: item, new: after[at]! });
    if (!rule || rule.key !== (shared ??= rule).key) return null;
  }
  return shared;
}

const isBare = (pieces: Piece[]) => pieces.length === 1 && typeof pieces[0] !== 'string';

/** A side that is one slot is either one token, or stands whole within the other side. */
function mayBeBare(item: Sides<string[]>): boolean {
  const [short, long] = item.old.length <= item.new.length ? [item.old, item.new] : [item.new, item.old];
  return short.length <= 1 || long.some((_, start) => short.every((token, at) => long[start + at] === token));
}

function wrappingRule(item: Sides<string[]>): EditRule | null {
  const pattern = mayBeBare(item) && editPatternOf(item);
  return pattern ? { ...pattern, key: keyOf(pattern.old, pattern.new) } : null;
}

/** Puts one token in the place of a list whose items all follow one rule, so that its length does not matter. */
function withoutList(core: Sides<string[]>): Sides<string[]> & { items: number } {
  const listsIn = (tokens: string[]) =>
    [...bracketed(tokens).slice(0, MAX_LISTS), [0, tokens.length] as Range].map(([start, end]) => ({
      start,
      length: end - start,
      listing: listingOf(tokens.slice(start, end)),
    }));
  const newLists = listsIn(core.new);
  for (const before of listsIn(core.old)) {
    for (const after of newLists) {
      if (before.listing.items.length !== after.listing.items.length) continue;
      const lists = { old: before, new: after };
      const unbracketed = SIDES.filter((side) => lists[side].length === core[side].length);
      const rule = unbracketed.length < 2 && itemRule({ old: before.listing, new: after.listing }, wrappingRule, false);
      // Each item must be a single value, carried into something larger or out of it.
      if (!rule || rule.values.length !== 1 || !(isBare(rule.old) || isBare(rule.new))) continue;
      if (!unbracketed.every((side) => isBare(rule[side]))) continue;
      const token = (side: 'old' | 'new') => LIST + JSON.stringify(rule[side]);
      return {
        old: core.old.toSpliced(before.start, before.length, token('old')),
        new: core.new.toSpliced(after.start, after.length, token('new')),
        items: before.listing.items.length,
      };
    }
  }
  return { old: core.old, new: core.new, items: 0 };
}

const isName = (token: string) => isWordToken(token) && !BARE_WORD.test(token);

const isWritten = (token: string) => !isLayout(token);

function onlyReorders(core: Sides<string[]>): boolean {
  const before = core.old.filter(isWritten);
  const after = core.new.filter(isWritten);
  return before.length === after.length && sameTokens(before.sort(), after.sort());
}

function patternRule(core: Sides<string[]>, known: RuleSearch['known']): PackedRule {
  const id = keyOf(core.old, core.new);
  let rule = known.get(id);
  if (!rule) {
    const rest = withoutList(core);
    const pattern = editPatternOf(rest);
    rule = {
      key: keyOf(pattern.old, pattern.new),
      slots: JSON.stringify({ values: pattern.values, items: rest.items }),
    };
    known.set(id, rule);
  }
  return rule;
}

const shapeOf = (neighbours: string[]) => neighbours.map((token) => (isWordToken(token) ? ANY_NAME : token));

/** Null for an edit that no repetition can excuse: one that only reorders tokens, or only changes their layout. */
export function ruleOf(
  tokens: Sides<string[]>,
  { markCopies, known }: RuleSearch,
  splitsItems = true,
): PackedRule | null {
  if (tokens.old.length === 0 || tokens.new.length === 0)
    return tokens.old.some(isWordToken) || tokens.new.some(isWordToken) ? spelt(tokens.old, tokens.new) : null;
  const { head, tail } = margins(tokens);
  const end = tokens.old.length - tail;
  const core = { old: tokens.old.slice(head, end), new: tokens.new.slice(head, tokens.new.length - tail) };
  if (onlyReorders(core)) return null;
  if (core.old.length + core.new.length > MAX_PATTERN_TOKENS) return spelt(core.old, core.new);

  const between = (before: string[], after: string[]) =>
    spelt(before.concat(core.old, after), before.concat(core.new, after));
  // An edit that changes no name, such as `true` to `false`, is told apart by the name before it and what follows.
  if (!core.old.some(isName) && !core.new.some(isName)) {
    const name = tokens.old.findLastIndex((token, at) => at < head && isName(token));
    return between(tokens.old.slice(Math.max(0, name), head), tokens.old.slice(end, end + 2));
  }
  if (core.old.length === 0 || core.new.length === 0) {
    const isItem = core.old[0] === ',' || core.new[0] === ',';
    return between(
      isItem ? [] : shapeOf(tokens.old.slice(Math.max(0, head - 1), head)),
      shapeOf(tokens.old.slice(end, end + 1)),
    );
  }
  const list = splitsItems && core.old.includes(',') && listingOf(core.old);
  const perItem =
    list &&
    list.items.length > 1 &&
    itemRule({ old: list, new: listingOf(core.new) }, (item) => ruleOf(item, { markCopies: null, known }, false), true);
  return perItem || patternRule(markCopies?.(core) ?? core, known);
}
