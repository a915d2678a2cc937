import type { Pair } from '../../core/diff/pair';
import type { Comparison } from '../../core/comparison';
import type { Facts } from '../../facts/model';
import type { Change } from '../../model/changes';
import type { Label, Range } from '../../model/folds';
import { SIDES, type Sides, bySide } from '../../model/report';
import type { Language } from '../../languages/language';
import type { CodeLine, SourceText } from '../../languages/tokens';

/** A file's labels while they are worked out, by line from 0. A changed line without one is to read. */
export type Labels = Sides<Map<number, Label>>;

/** A file while it is being folded. */
export interface FoldInput {
  comparison: Comparison;
  pair: Pair;
  sources: Sides<SourceText>;
  /** Null unless every side that exists has been parsed. */
  language: Language | null;
  /** Null where `language` is, and for a side that does not exist. */
  facts: Sides<Facts | null>;
  labels: Labels;
}

/** Old lines of code that became new lines of code, with no unchanged code among them. */
export interface Edit extends Sides<CodeLine[]> {
  /** The change that it is part of, which places a side that has no lines. */
  within: Sides<Range>;
}

/** The text on each side of a piece of a line. */
export interface Neighbours {
  before: string;
  after: string;
}

/** Line numbers from 0. */
export type LineNumbers = Sides<number[]>;

export const linesIn = (edit: Sides<CodeLine[]>): LineNumbers => bySide(edit, (own) => own.map(({ index }) => index));

/** The first label that a line gets is the one that it keeps. */
export function label(labels: Labels, lines: Partial<LineNumbers>, value: Label): void {
  for (const side of SIDES)
    for (const line of lines[side] ?? []) if (!labels[side].has(line)) labels[side].set(line, value);
}

export function isUnlabelled(labels: Labels, lines: LineNumbers): boolean {
  return SIDES.every((side) => lines[side].every((line) => !labels[side].has(line)));
}

function numbersIn([start, end]: Range): number[] {
  const numbers: number[] = [];
  for (let line = start; line < end; line++) numbers.push(line);
  return numbers;
}

export function rangesOfChange({ oldStart, oldEnd, newStart, newEnd }: Change): Sides<Range> {
  return { old: [oldStart, oldEnd], new: [newStart, newEnd] };
}

export const linesOfChange = (change: Change): LineNumbers => bySide(rangesOfChange(change), numbersIn);
