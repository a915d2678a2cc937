import type { FoldKind, Label } from './folds';
import type { Role } from './roles';

/** Which of a file's changed lines to show. */
export type Selection = FoldKind | Role | 'to-read' | 'all';

/** One line of a few that are shown out of their file. */
export interface ExcerptLine {
  sign: ' ' | '+' | '-';
  text: string;
  /** Line numbers, from 1. */
  old?: number;
  new?: number;
  label?: Label;
  /** The columns of the words that changed. Each end is exclusive. */
  words?: [start: number, end: number][];
  /** Lines are left out above it. */
  afterGap?: true;
  /** The symbol that holds the first change from here on. Only the first line, and one after a gap, has it. */
  symbol?: string;
}

export function isSelected({ fold }: Label, selection: Selection): boolean {
  return selection === 'all' || (fold ?? 'to-read') === selection;
}
