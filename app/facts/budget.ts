// Which files of a huge package are left unread. It depends on paths and sizes alone, so every run leaves the same.
import { posix } from 'node:path';
import { type Pair, entriesOfPair, sizeOf } from '../core/diff/pair';
import type { Comparison } from '../core/comparison';
import { languageOf } from '../languages';
import { GRAMMARS } from '../languages/grammars';
import type { Language } from '../languages/language';
import { MAX_GRAMMAR_BYTES, MAX_READ_BYTES } from '../model/limits';
import { oncePer } from '../model/once';
import { formatBytes } from '../model/wording';

export const OVER_BUDGET = `the package has more than ${formatBytes(MAX_GRAMMAR_BYTES)} of such code, and its smaller files were read first`;

const hasGrammar = (language: Language | null) => GRAMMARS.some((grammar) => grammar === language?.id);
const costOf = (pair: Pair) => (pair.sameBytes ? pair.new!.size : sizeOf(pair));

const smallestFirst = (pairs: Pair[]) =>
  pairs
    .filter((pair) =>
      entriesOfPair(pair).some((entry) => entry.size <= MAX_READ_BYTES && hasGrammar(languageOf(entry))),
    )
    .toSorted((a, b) => costOf(a) - costOf(b));

function pastBudget(pairs: Pair[]): Pair[] {
  let room = MAX_GRAMMAR_BYTES;
  return pairs.filter((pair) => (room -= costOf(pair)) < 0);
}

/** Unchanged files have a budget of their own. The API mostly needs those that lie beside a changed one. */
const leftOutOf = oncePer(({ pairs, unchanged }: Comparison): Set<string> => {
  const folders = new Set(pairs.map(({ path }) => posix.dirname(path)));
  const isNear = ({ path }: Pair) => Number(folders.has(posix.dirname(path)));
  const others = smallestFirst(unchanged).toSorted((a, b) => isNear(b) - isNear(a));
  const leftOut = [...pastBudget(smallestFirst(pairs)), ...pastBudget(others)];
  return new Set(leftOut.flatMap(entriesOfPair).map(({ path }) => path));
});

/** Both sides of a file are read, or neither. */
export const isOverBudget = (comparison: Comparison, path: string, language: Language): boolean =>
  hasGrammar(language) && leftOutOf(comparison).has(path);
