import { dottedEnd, isToken, joinedNames, nameAt, splitAt } from './spans';
import type { Statement } from './statements';
import { COMMA, OPEN, type Tokens } from './tokenize';

/** One name of an import statement. */
export interface Imported {
  /** The module after `from`, which may start with dots. Null for a plain `import`. */
  from: string | null;
  /** Dotted in a plain `import`. `*` for a wildcard. */
  name: string;
  alias: string | null;
  token: number;
}

/** Empty for a statement that is no import. */
export function importsIn(tokens: Tokens, { word, first, end }: Statement): Imported[] {
  if (word !== 'import' && word !== 'from') return [];
  let keyword = first;
  while (keyword < end && !isToken(tokens, keyword, 'import')) keyword++;
  const from = word === 'from' ? joinedNames(tokens, first + 1, keyword) : null;
  const inset = tokens.types[keyword + 1] === OPEN ? 1 : 0;
  return splitAt(tokens, COMMA, keyword + 1 + inset, end - inset).map((run) => {
    const nameEnd = Math.max(run.first + 1, dottedEnd(tokens, run.first, run.end));
    const alias = nameEnd + 1 < run.end ? nameAt(tokens, nameEnd + 1) : null;
    return { from, name: joinedNames(tokens, run.first, nameEnd), alias, token: run.first };
  });
}
