import * as z from 'zod';
import type { Side } from './report';

export const MAX_HITS = 10_000;

export const searchSchema = z.object({
  text: z.string().min(1).max(10_000),
  regex: z.boolean(),
  matchCase: z.boolean(),
  /** False searches the added and removed lines alone. */
  everything: z.boolean(),
});

export type Search = z.infer<typeof searchSchema>;

/** The first match on a line. */
export interface Hit {
  file: number;
  side: Side;
  /** From 1. */
  line: number;
  changed: boolean;
  excerpt: [before: string, match: string, after: string];
  /** Where the match starts and ends in its line: in columns, and counting no white space. */
  match: Record<'columns' | 'withoutSpace', [start: number, end: number]>;
}

export interface SearchProgress {
  /** Those found since the last answer. */
  hits: Hit[];
  searched: number;
  total: number;
  /** Files that have no lines to search. */
  binary: number;
  done: boolean;
}

/** Throws a `SyntaxError` for a regular expression that is not one. */
export function patternOf({ text, regex, matchCase }: Search): RegExp {
  return new RegExp(
    regex ? text : text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'),
    (matchCase ? '' : 'i') + (/\\[pPu]\{/.test(text) && regex ? 'u' : ''),
  );
}
