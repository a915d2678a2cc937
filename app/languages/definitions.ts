import { SYMBOL_KINDS, type SymbolKind } from '../model/roles';
import { type Extent, countUpTo } from './positions';

export type DefinitionKind = SymbolKind;

/** A named thing as a reader finds it, without the names of what holds it. */
export interface Named extends Extent {
  name: string;
  kind: DefinitionKind;
}

export interface Definition {
  name: string;
  kind: DefinitionKind;
  /** Lines from 0; the end is the first line after it. */
  start: number;
  end: number;
  holder: Definition | null;
}

/** A generated package defines hundreds of thousands of names, and objects are slow to cross threads. */
export interface PackedDefinitions {
  names: string;
  /** For each: its kind, its start, its end and the index of its holder. */
  rows: Int32Array;
}

const MAX_NAME = 200;

export function packDefinitions(found: Named[], lineOf: (at: number) => number): PackedDefinitions {
  const sorted = found.toSorted((a, b) => a.start - b.start || b.end - a.end);
  const rows = new Int32Array(sorted.length * 4);
  const open: number[] = [];
  sorted.forEach(({ kind, start, end }, index) => {
    while (open.length > 0 && sorted[open.at(-1)!]!.end <= start) open.pop();
    rows[index * 4] = SYMBOL_KINDS.indexOf(kind);
    rows[index * 4 + 1] = lineOf(start) - 1;
    rows[index * 4 + 2] = lineOf(end - 1);
    rows[index * 4 + 3] = open.length > 0 ? open.at(-1)! : -1;
    open.push(index);
  });
  return { names: JSON.stringify(sorted.map(({ name }) => name.slice(0, MAX_NAME))), rows };
}

/** Whether a definition holds a line of any of these runs, which are in order. */
export function holdsAny({ rows }: PackedDefinitions, runs: readonly Extent[]): boolean {
  for (let row = 0, next = 0; row < rows.length && next < runs.length;) {
    if (runs[next]!.end <= rows[row + 1]!) next++;
    else if (runs[next]!.start >= rows[row + 2]!) row += 4;
    else return true;
  }
  return false;
}

/** In the order of their starts. */
export function unpackDefinitions({ names, rows }: PackedDefinitions): Definition[] {
  const all: Definition[] = [];
  for (const name of JSON.parse(names) as string[]) {
    const row = all.length * 4;
    const holder = rows[row + 3]! < 0 ? null : all[rows[row + 3]!]!;
    all.push({ name, kind: SYMBOL_KINDS[rows[row]!]!, start: rows[row + 1]!, end: rows[row + 2]!, holder });
  }
  return all;
}

/**
 * Returns a function that gives the innermost definition that holds a line. Of several on one line, it is the first and
 * outermost.
 */
export function holderFinder(definitions: readonly Definition[]): (line: number) => Definition | null {
  const starts = definitions.map(({ start }) => start);
  let last = { line: 0, before: 0, inner: null as Definition | null };
  return (line) => {
    const before = countUpTo(starts, line - 1);
    if (before < starts.length && starts[before] === line) return definitions[before]!;
    // The way out of a deep nest is walked once, and not for each line after it.
    let inner = before === last.before && line >= last.line ? last.inner : (definitions[before - 1] ?? null);
    while (inner && inner.end <= line) inner = inner.holder;
    last = { line, before, inner };
    return inner;
  };
}

/** `c` of `a.b.c`. */
export const lastPartOf = (name: string): string => name.slice(name.lastIndexOf('.') + 1);
