// Which of one file's named things changed.
import { hash } from 'node:crypto';
import { type Definition, holderFinder, holdsAny, lastPartOf, unpackDefinitions } from '../../languages/definitions';
import { LITERAL, kindAt } from '../../languages/kinds';
import type { FileFolds, FoldKind } from '../../model/folds';
import { runAt } from '../../model/runs';
import { groupedBy } from '../../model/multimap';
import { SIDES, type Side, type Sides } from '../../model/report';
import { type HunkScope, type RoleRun, type SymbolChange, isRunning } from '../../model/roles';
import { MAX_LINE_CHARACTERS } from '../folds/file';
import type { ReadSide } from './read-side';

export interface FoundSymbol extends SymbolChange {
  /** Equal for two symbols with one text, apart from its indentation. Only an added or a removed symbol has it. */
  body?: string;
}

const SAYS_NOTHING = new Set<FoldKind | null>(['comments', 'formatting']);
const MAX_NAME_PARTS = 4;

function fullName({ name, holder }: Definition): string {
  for (let parts = 1; holder && parts < MAX_NAME_PARTS; parts++, holder = holder.holder)
    name = `${holder.name}.${name}`;
  return name;
}

const lengthOf = ({ start, end }: Definition) => end - start;

function bodyOf({ text, facts }: ReadSide, { start, end }: Definition): string {
  const starts = facts.lineStarts;
  const whole = text().slice(starts[start], starts[end]);
  const indent = /^[ \t]*/.exec(whole)![0];
  const isInString = (at: number) => (kindAt(facts.kinds, at) & 3) === LITERAL;
  const dedented = indent
    ? whole.replaceAll(`\n${indent}`, (found, at: number) => (isInString(starts[start]! + at) ? found : '\n'))
    : whole;
  return hash('sha256', dedented.trim(), 'base64');
}

interface SideSymbols {
  read: ReadSide;
  definitions: Definition[];
  /** Those that hold a changed line, and whether one of these is more than comments or layout. */
  touched: Map<Definition, boolean>;
  scopes: HunkScope[];
}

function touchedOn(read: ReadSide, folds: FileFolds['old']): SideSymbols {
  const starts = read.facts.lineStarts;
  const isMinified = ({ start }: Definition) => starts[start + 1]! - starts[start]! > MAX_LINE_CHARACTERS;
  const definitions = unpackDefinitions(read.facts.definitions).filter((each) => !isMinified(each));
  const holderOf = holderFinder(definitions);
  const touched = new Map<Definition, boolean>();
  const scopes: HunkScope[] = [];
  let previous: Definition | undefined;
  for (const { start, end, fold } of folds) {
    for (let line = start; line < end; line++) {
      const holder = holderOf(line);
      if (!holder) continue;
      if (!touched.get(holder)) touched.set(holder, !SAYS_NOTHING.has(fold));
      if (holder === previous) scopes.at(-1)!.end = line + 1;
      else scopes.push({ start: line, end: line + 1, name: fullName(holder) });
      previous = holder;
    }
  }
  return { read, definitions, touched, scopes };
}

/** Overloads share a name. Those with the same first line are paired first, and the rest in their order. */
function pairNamesakes(
  sides: Sides<SideSymbols | null>,
  before: Definition[],
  after: Definition[],
): Partial<Sides<Definition>>[] {
  if (before.length <= 1 && after.length <= 1) return [{ old: before[0], new: after[0] }];
  const head = (side: Side, { start }: Definition) => {
    const { text, facts } = sides[side]!.read;
    return text()
      .slice(facts.lineStarts[start], facts.lineStarts[start + 1])
      .trim();
  };
  const waiting = groupedBy(before.toReversed(), (each) => head('old', each));
  const pairs: Partial<Sides<Definition>>[] = after.map((each) => ({
    old: waiting.get(head('new', each))?.pop(),
    new: each,
  }));
  const rest = [...waiting.values()].flat().toSorted((a, b) => b.start - a.start);
  for (const pair of pairs) pair.old ??= rest.pop();
  return pairs.concat(rest.map((each) => ({ old: each })));
}

/** The definitions that hold a changed line, each with its counterpart. */
function touchedPairs(sides: Sides<SideSymbols | null>): Partial<Sides<Definition>>[] {
  const names = new Set(SIDES.toReversed().flatMap((side) => [...(sides[side]?.touched.keys() ?? [])].map(fullName)));
  const parts = new Set([...names].flatMap((name) => name.split('.')));
  const mayBeNamed = ({ name, holder }: Definition) =>
    parts.has(lastPartOf(name)) && (!holder || parts.has(lastPartOf(holder.name)));
  const [before, after] = SIDES.map((side) => groupedBy(sides[side]?.definitions.filter(mayBeNamed) ?? [], fullName));
  return [...names].flatMap((name) => pairNamesakes(sides, before!.get(name) ?? [], after!.get(name) ?? []));
}

export function symbolsOfFile(
  read: Sides<ReadSide | null>,
  folds: FileFolds,
): { symbols: FoundSymbol[]; scopes: Sides<HunkScope[]> } {
  if (!SIDES.some((side) => read[side] && holdsAny(read[side].facts.definitions, folds[side])))
    return { symbols: [], scopes: { old: [], new: [] } };
  const on = (side: Side) => read[side] && touchedOn(read[side], folds[side]);
  const sides = { old: on('old'), new: on('new') };
  const found = new Map<Definition, FoundSymbol>();
  for (const pair of touchedPairs(sides)) {
    const touches = SIDES.flatMap((side) => (pair[side] && sides[side]!.touched.get(pair[side])) ?? []);
    if (touches.length === 0) continue;
    const side = pair.new ? 'new' : 'old';
    const definition = pair[side]!;
    const { holder, kind } = definition;
    const isWhole = SIDES.every((each) => pair[each] && runAt(folds[each], pair[each].start));
    const isMoved =
      isWhole &&
      lengthOf(pair.old!) === lengthOf(pair.new!) &&
      bodyOf(read.old!, pair.old!) === bodyOf(read.new!, pair.new!);
    const isOnBoth = Boolean(pair.old && pair.new);
    if (!isMoved && !touches.includes(true)) continue;
    const range = (each?: Definition): SymbolChange['old'] => (each ? [each.start, each.end] : null);
    found.set(definition, {
      name: fullName(definition),
      kind: kind === 'function' && holder?.kind === 'class' ? 'method' : kind,
      change: isMoved ? 'moved' : isOnBoth ? 'changed' : pair.new ? 'added' : 'removed',
      old: range(pair.old),
      new: range(pair.new),
      running: 0,
      ...(isOnBoth ? {} : { body: bodyOf(read[side]!, definition) }),
    });
  }
  // What lies in a function that came, went or moved as a whole is no news of its own.
  for (const [definition, symbol] of [...found].toSorted(([a], [b]) => b.start - a.start)) {
    const outer = definition.holder && found.get(definition.holder);
    if (outer?.change !== symbol.change || outer.change === 'changed') continue;
    if (outer.change !== 'moved' && outer.kind !== 'function' && outer.kind !== 'method') continue;
    found.delete(definition);
  }
  const placeOf = (symbol: SymbolChange) => (symbol.new ?? symbol.old)![0];
  return {
    symbols: [...found.values()].toSorted((a, b) => placeOf(a) - placeOf(b)),
    scopes: { old: sides.old?.scopes ?? [], new: sides.new?.scopes ?? [] },
  };
}

/** Joins each symbol that left one place to the one with the same text that turned up in another. */
export function withMoves(files: { path: string; symbols: FoundSymbol[] }[]): SymbolChange[][] {
  const all = files.flatMap(({ path, symbols }) => symbols.map((symbol) => ({ path, symbol })));
  const removed = groupedBy(
    all.filter(({ symbol }) => symbol.change === 'removed').toReversed(),
    ({ symbol }) => symbol.body,
  );
  for (const { path, symbol } of all) {
    const origin = symbol.change === 'added' ? removed.get(symbol.body)?.pop() : undefined;
    if (!origin) continue;
    symbol.change = origin.symbol.change = 'moved';
    if (origin.path !== path) [symbol.otherFile, origin.symbol.otherFile] = [origin.path, path];
  }
  return files.map(({ symbols }) => {
    let [oldEnd, newEnd] = [0, 0];
    // The members of a class that moved go with it.
    return symbols.flatMap(({ body: _, ...symbol }) => {
      const isInside = symbol.new ? symbol.new[0] < newEnd : symbol.old![0] < oldEnd;
      if (symbol.change !== 'moved' || (symbol.old && symbol.new)) return [symbol];
      if (isInside) return [];
      [oldEnd, newEnd] = [symbol.old?.[1] ?? oldEnd, symbol.new?.[1] ?? newEnd];
      return [symbol];
    });
  });
}

/** Counts each running line for the innermost of the symbols that holds it. */
export function withRunning(symbols: SymbolChange[], roles: Sides<RoleRun[]>): SymbolChange[] {
  for (const side of SIDES) {
    const ordered = symbols
      .filter((each) => each[side])
      .toSorted((a, b) => a[side]![0] - b[side]![0] || b[side]![1] - a[side]![1]);
    const open: SymbolChange[] = [];
    let next = 0;
    for (const { start, end } of roles[side].filter(({ role }) => isRunning(role))) {
      for (let line = start; line < end; line++) {
        while (next < ordered.length && ordered[next]![side]![0] <= line) open.push(ordered[next++]!);
        while (open.length > 0 && open.at(-1)![side]![1] <= line) open.pop();
        if (open.length > 0) open.at(-1)!.running++;
      }
    }
  }
  return symbols;
}
