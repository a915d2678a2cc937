// Gives each line to read of one file its role.
import { type Pair, diffOf } from '../../core/diff/pair';
import { loadingFieldsOf } from '../../graph/changes';
import { COMMENT, INDENTED, LITERAL, contextOf, kindAt, unpackKinds } from '../../languages/kinds';
import { REGION_ROLES, regionRoleAt, unpackRegions } from '../../languages/regions';
import type { FileFolds } from '../../model/folds';
import { runAt } from '../../model/runs';
import { groupedBy } from '../../model/multimap';
import { SIDES, type Side, type Sides } from '../../model/report';
import { type Placement, isRunning } from '../../model/roles';
import { vendoredRegions } from '../bundles';
import { MAX_LINE_CHARACTERS } from '../folds/file';
import type { ReadSide } from '../symbols/read-side';
import { isSourcePath } from './files';

export interface LineToRead extends Placement {
  /** From 0. */
  index: number;
  /** Without its comments and types. Empty where the file was not read, or does not run. */
  code: string;
  /** The same with blanks for its strings. */
  bare: string;
  /** It has an annotation, beside any code. */
  typed: boolean;
}

const REASONS = {
  types: 'only declarations and annotations change',
  tests: 'compiled only for tests',
  docs: 'only strings of documentation change',
};

const SWITCH = /#!?\[|\bTYPE_CHECKING\b|^\s*class\b/;
/** The most lines of comments and brackets that are looked past for the code that a switch governs. */
const MAX_GAP = 50;

function markVendored(lines: LineToRead[], { entry }: ReadSide): void {
  const vendored = vendoredRegions(entry);
  for (const line of lines) {
    const library = isRunning(line.role) && runAt(vendored, line.index);
    if (library) Object.assign(line, { role: 'vendored', reason: `the bundle's copy of ${library.name}` });
  }
}

/** The changed lines, such as a `#[cfg(test)]`, that take the unchanged code after them out of the running program. */
function switchesOn(side: Side, pair: Pair, read: Sides<ReadSide | null>): Set<number> {
  const [switches, other] = [new Set<number>(), side === 'old' ? 'new' : 'old'] as const;
  if (!read.old || !read.new || read[side]!.facts.regions.length === 0) return switches;
  const lineOn = (each: Side, line: number) => {
    const { facts, text } = read[each]!;
    const written = text().slice(facts.lineStarts[line] ?? Infinity, facts.lineStarts[line + 1]);
    const at = facts.lineStarts[line]! + written.search(/\S|$/);
    return {
      written,
      isCode: /\w/.test(written) && contextOf(kindAt(facts.kinds, at)) === 'code',
      role: regionRoleAt(facts.regions, at),
    };
  };
  for (const change of diffOf(pair).changes) {
    const [start, end, otherEnd] = [change[`${side}Start`], change[`${side}End`], change[`${other}End`]];
    let gap = 0;
    while (start < end && gap < MAX_GAP && !lineOn(side, end + gap).isCode) gap++;
    const { role } = lineOn(side, end + gap);
    if (start === end || !role || role === 'docs' || lineOn(other, otherEnd + gap).role) continue;
    for (let line = start; line < end; line++) if (SWITCH.test(lineOn(side, line).written)) switches.add(line);
  }
  return switches;
}

function describeLines(all: LineToRead[], read: ReadSide, switches: Set<number>): void {
  const { facts } = read;
  const starts = facts.lineStarts;
  const lines = all.filter(({ index }) => starts[index + 1]! - starts[index]! <= MAX_LINE_CHARACTERS);
  if (lines.length === 0) return;
  const text = read.text();
  const kinds = unpackKinds(facts.kinds);
  const regions = unpackRegions(facts.regions, text.length);
  for (const line of lines) {
    const [start, end] = [starts[line.index]!, starts[line.index + 1]!];
    let region = 0;
    for (let from = start, to = from; from < end; from = to) {
      const kind = kinds[from]! & ~INDENTED;
      while (to < end && regions[to] === regions[from] && (kinds[to]! & ~INDENTED) === kind) to++;
      region = regions[from] || region;
      if (regions[from] || (kind & 3) === COMMENT) continue;
      line.code += text.slice(from, to);
      line.bare += kind === LITERAL ? ' '.repeat(to - from) : text.slice(from, to);
    }
    const role = REGION_ROLES[region - 1];
    line.typed = role === 'types';
    if (role && isRunning(line.role) && !switches.has(line.index) && /^[\s,;]*$/.test(line.code))
      Object.assign(line, { role, reason: REASONS[role] });
  }
}

/** Finds the lines that are the same on both sides of a change once their annotations are taken out. */
function markAnnotationEdits(pair: Pair, lines: Sides<LineToRead[]>): void {
  const next = { old: 0, new: 0 };
  // Indentation stays, since it can decide what runs.
  const keyOf = ({ code }: LineToRead) =>
    /^\s*/.exec(code)![0] + (code.match(/"[^"]*"?|'[^']*'?|[\w$]+|\S/g) ?? []).join(' ');
  for (const change of diffOf(pair).changes) {
    const [before, after] = SIDES.map((side) => {
      const first = next[side];
      while (next[side] < lines[side].length && lines[side][next[side]]!.index < change[`${side}End`]) next[side]++;
      return lines[side].slice(first, next[side]).filter(({ role, code }) => isRunning(role) && code.trim() !== '');
    }) as [LineToRead[], LineToRead[]];
    if (before.length === 0 || ![...before, ...after].some(({ typed }) => typed)) continue;
    const whole = [before, after].map((each) =>
      each
        .map(keyOf)
        .join(' ')
        .replace(/(?<=\S)\s+/g, ' ')
        .replace(/, \)/g, ')'),
    );
    const same = whole[0] === whole[1] ? [...before, ...after] : [];
    const origins = groupedBy(same.length > 0 ? [] : before.toReversed(), keyOf);
    let last = -1;
    for (const line of after) {
      const origin = origins.get(keyOf(line))?.pop();
      if (!origin || origin.index < last || !(origin.typed || line.typed)) continue;
      last = origin.index;
      same.push(origin, line);
    }
    for (const line of same) Object.assign(line, { role: 'types', reason: REASONS.types });
  }
}

/** `placeOf` gives the role of a run of lines before its text is looked at. */
export function linesToRead(
  pair: Pair,
  folds: FileFolds,
  read: Sides<ReadSide | null>,
  placeOf: (run: FileFolds['new'][number]) => Placement,
): Sides<LineToRead[]> {
  const lines: Sides<LineToRead[]> = { old: [], new: [] };
  for (const side of SIDES) {
    for (const run of folds[side]) {
      if (run.fold !== null) continue;
      const { role, reason } = placeOf(run);
      for (let index = run.start; index < run.end; index++)
        lines[side].push({ index, role, reason, code: '', bare: '', typed: false });
    }
    for (const line of lines[side])
      if (line.role === 'metadata' && runAt(loadingFieldsOf(pair)[side], line.index))
        Object.assign(line, { role: 'runs', reason: 'a field that decides what loads' });
    const mayRun = lines[side].some(({ role }) => isRunning(role) || (role === 'unreached' && isSourcePath(pair.path)));
    if (!mayRun || !read[side]) continue;
    markVendored(lines[side], read[side]);
    describeLines(lines[side], read[side], switchesOn(side, pair, read));
  }
  markAnnotationEdits(pair, lines);
  return lines;
}
