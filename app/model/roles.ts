// What the lines to read are for. A role orders and groups them, and never hides one.
import type { Change } from './changes';
import { indexFrom } from './runs';
import type { Side, Sides } from './report';

/** In the order in which they are read. The keys are those of the JSON report. */
export const ROLES = {
  runs: { name: 'Runs', about: 'Code that an entry point, a hook or an import can reach, or that Tare cannot place' },
  vendored: { name: 'Vendored', about: "Running code that is a copy of another package's" },
  copies: { name: 'Copies', about: 'Running code whose edit is already shown in its source or in another build' },
  types: { name: 'Types', about: 'Declarations and annotations alone' },
  removed: { name: 'Removed', about: 'Files that are gone' },
  data: { name: 'Data', about: 'Translations, tables, styles and images' },
  metadata: { name: 'Metadata', about: 'Manifests, licences, lockfiles and settings for tools' },
  unreached: { name: 'Unreached', about: 'Code to which no path was found' },
  tests: { name: 'Tests', about: 'Tests and examples' },
  docs: { name: 'Docs', about: 'Prose' },
} as const;

export type Role = keyof typeof ROLES;
export const ROLE_ORDER = Object.keys(ROLES) as Role[];
export const rankOfRole = (role: Role): number => ROLE_ORDER.indexOf(role);
export const isRunning = (role: Role): boolean => role === 'runs' || role === 'vendored';

export type RoleLines = Partial<Record<Role, number>>;
export const runningLines = ({ runs = 0, vendored = 0 }: RoleLines): number => runs + vendored;

export interface Placement {
  role: Role;
  /** Why it has that role: "imported by index.js". */
  reason: string;
}

/** An unchanged file that only the new side loads, or that only there is loaded by the package's main entry point. */
export interface NewlyLoaded {
  path: string;
  lines: number;
}

/** A file's role is the first among those of its lines to read. */
export interface RoleTally extends Placement {
  lines: RoleLines;
}

/** Neighbouring lines to read with one role. Lines count from 0, and the end is the first line after them. */
export interface RoleRun {
  start: number;
  end: number;
  role: Role;
}

export const SYMBOL_KINDS = ['function', 'method', 'class', 'constant', 'type', 'namespace'] as const;
export type SymbolKind = (typeof SYMBOL_KINDS)[number];

/** On each side that has it, its lines, counted as in a `RoleRun`. */
export interface SymbolChange extends Sides<[start: number, end: number] | null> {
  /** With the names of what holds it: `Client.send`. */
  name: string;
  kind: SymbolKind;
  /** What `moved` has the same text, apart from its indentation. */
  change: 'added' | 'removed' | 'changed' | 'moved';
  /** The file at the other end of a move between files. */
  otherFile?: string;
  /** Its own lines to read that run or are vendored, without those of the symbols inside it. */
  running: number;
}

/** Changed lines, counted as in a `RoleRun`, and the symbol that holds them. */
export interface HunkScope {
  start: number;
  end: number;
  name: string;
}

export interface FileRoles extends RoleTally, Sides<RoleRun[]> {
  symbols: SymbolChange[];
  scopes: Sides<HunkScope[]>;
}

/** The lines of each role, in the order of the roles. */
export function roleTotals(files: readonly RoleTally[]): RoleLines {
  const totals = ROLE_ORDER.map(
    (role) => [role, files.reduce((sum, { lines }) => sum + (lines[role] ?? 0), 0)] as const,
  );
  return Object.fromEntries(totals.filter(([, lines]) => lines > 0));
}

/** "moved from lib/a.js" */
export function moveText({ otherFile }: SymbolChange, side: Side): string {
  if (otherFile === undefined) return 'only moved or reindented';
  return `moved ${side === 'new' ? 'from' : 'to'} ${otherFile}`;
}

/** Those worth naming first: the ones with running lines, the most first, and what only moved last. */
export function tellingSymbols(symbols: readonly SymbolChange[]): SymbolChange[] {
  const weight = ({ change, running }: SymbolChange) => (change === 'moved' ? 0 : running);
  // Overloads, a getter and its setter, or a function on two branches are one name to the reader.
  const byName = new Map<string, SymbolChange>();
  for (const symbol of symbols.filter(({ running }) => running > 0)) {
    const first = byName.get(symbol.name);
    const change = first && first.change !== symbol.change ? 'changed' : symbol.change;
    byName.set(symbol.name, first ? { ...first, change, running: first.running + symbol.running } : symbol);
  }
  return [...byName.values()].toSorted((a, b) => weight(b) - weight(a));
}

/** With less of a hunk's changed lines in symbols, it is mostly something else, such as imports. */
const MIN_HELD_SHARE = 1 / 4;

/** The symbol that holds the most of a hunk's changed lines, if one can stand for the hunk. */
export function holderOf(scopes: Sides<readonly HunkScope[]>, changes: readonly Change[]): string | undefined {
  const held = new Map<string, number>();
  let [changed, inSymbols] = [0, 0];
  for (const change of changes) {
    for (const side of ['new', 'old'] as const) {
      const [start, end] = [change[`${side}Start`], change[`${side}End`]];
      changed += end - start;
      for (let at = indexFrom(scopes[side], start); (scopes[side][at]?.start ?? end) < end; at++) {
        const scope = scopes[side][at]!;
        const lines = Math.min(end, scope.end) - Math.max(start, scope.start);
        held.set(scope.name, (held.get(scope.name) ?? 0) + lines);
        inSymbols += lines;
      }
    }
  }
  return inSymbols < changed * MIN_HELD_SHARE ? undefined : [...held].toSorted((a, b) => b[1] - a[1])[0]?.[0];
}
