import type { Range } from '../../../model/folds';
import { SIDES, type Sides } from '../../../model/report';
import { LAYOUT, isWordToken, sameTokens } from '../../../languages/tokens';
import type { CopyMarker } from './copied-arguments';
import { bracketed, depthChange, itemsOf, unmatched } from './brackets';
import { ANY_NAME, LIST } from './markers';
import { type Pattern, type Piece, editPatternOf } from './pattern';

/** How an edit turns its old tokens into its new ones. Edits with one key add and remove the same. */
export interface EditRule extends Pattern {
  key: string;
  /** The length of the list in this edit, if the rule has one. */
  items?: number;
}

/** A longer edit is grouped only with its exact copies. */
const MAX_PATTERN_TOKENS = 400;
const MAX_LISTS = 12;
/** Words that mean nothing without the name that they apply to. */
const BARE_WORD = /^(?:true|false|null|undefined|none|not|and|or|is|in|await|[\d.].*|.{0,2})$/i;

const withKey = (pattern: Pattern): EditRule => ({ ...pattern, key: JSON.stringify([pattern.old, pattern.new]) });

/** How many tokens at each end take no part in the edit. Brackets that it opens or closes are a part of it. */
function margins(tokens: Sides<string[]>): { head: number; tail: number } {
  const { old: a, new: b } = tokens;
  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const loose = SIDES.map((side) => unmatched(tokens[side].slice(head, tokens[side].length - tail)));
  for (let open = Math.max(...loose.map(({ opening }) => opening)); open > 0 && tail > 0;)
    open += depthChange(a.at(-tail--)!);
  for (let closed = Math.max(...loose.map(({ closing }) => closing)); closed > 0 && head > 0;)
    closed -= depthChange(a[--head]!);
  return { head, tail };
}

/** A run of tokens, split at its commas. */
interface Listing {
  items: string[][];
  endsInComma: boolean;
}

const listingOf = (tokens: string[]): Listing => ({ items: itemsOf(tokens), endsInComma: tokens.at(-1) === ',' });

/** The one rule that turns each old item into the new item in its place. */
function itemRule(
  lists: Sides<Listing>,
  ruleFor: (item: Sides<string[]>) => EditRule | null,
  skipSame: boolean,
): EditRule | null {
  const [before, after] = [lists.old.items, lists.new.items];
  if (before.length !== after.length || lists.old.endsInComma !== lists.new.endsInComma) return null;
  let shared: EditRule | null = null;
  for (const [at, item] of before.entries()) {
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

const wrappingRule = (item: Sides<string[]>) => (mayBeBare(item) ? withKey(editPatternOf(item)) : null);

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
  return { ...core, items: 0 };
}

/** An edit that changes no name, such as `true` to `false`, is told apart by the name before it and what follows. */
function contextOf(tokens: string[], head: number, tail: number, core: Sides<string[]>): Range | null {
  if ([...core.old, ...core.new].every((token) => !isWordToken(token) || BARE_WORD.test(token))) {
    const name = tokens.findLastIndex((token, at) => at < head && isWordToken(token) && !BARE_WORD.test(token));
    return [Math.max(0, name), Math.min(tokens.length, tokens.length - tail + 2)];
  }
  return null;
}

function onlyReorders(core: Sides<string[]>): boolean {
  const [before, after] = SIDES.map((side) => core[side].filter((token) => !token.startsWith(LAYOUT)));
  return before!.length === after!.length && sameTokens(before!.sort(), after!.sort());
}

/** Null for an edit that no repetition can excuse: one that only reorders tokens, or only changes their layout. */
export function ruleOf(tokens: Sides<string[]>, markCopies: CopyMarker | null, splitsItems = true): EditRule | null {
  if (tokens.old.length === 0 || tokens.new.length === 0)
    return [...tokens.old, ...tokens.new].some(isWordToken) ? withKey({ ...tokens, values: [] }) : null;
  const { head, tail } = margins(tokens);
  const cut = (side: 'old' | 'new') => tokens[side].slice(head, tokens[side].length - tail);
  const core = { old: cut('old'), new: cut('new') };
  if (onlyReorders(core)) return null;
  if (core.old.length + core.new.length > MAX_PATTERN_TOKENS) return withKey({ ...core, values: [] });

  const end = tokens.old.length - tail;
  const between = (pattern: Pattern, before: Piece[], after: Piece[]) =>
    withKey({ ...pattern, old: [...before, ...pattern.old, ...after], new: [...before, ...pattern.new, ...after] });
  const context = contextOf(tokens.old, head, tail, core);
  if (context)
    return between({ ...core, values: [] }, tokens.old.slice(context[0], head), tokens.old.slice(end, context[1]));
  if (core.old.length === 0 || core.new.length === 0) {
    const shape = (neighbours: string[]) => neighbours.map((token) => (isWordToken(token) ? ANY_NAME : token));
    const after = shape(tokens.old.slice(end, end + 1));
    return between(
      { ...core, values: [] },
      core.old[0] === ',' || core.new[0] === ',' ? [] : shape(tokens.old.slice(Math.max(0, head - 1), head)),
      after,
    );
  }
  const lists = { old: listingOf(core.old), new: listingOf(core.new) };
  const perItem =
    splitsItems && lists.old.items.length > 1 && itemRule(lists, (item) => ruleOf(item, null, false), true);
  if (perItem) return perItem;
  const { items, ...rest } = withoutList(markCopies?.(core) ?? core);
  return { ...withKey(editPatternOf(rest)), items };
}
