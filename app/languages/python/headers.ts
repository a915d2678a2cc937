// The parts of a `def`, a `class` and an assignment.
import { type TokenRun, dottedEnd, isToken, joinedNames, seek, splitAt, stepOver } from './spans';
import type { Statement } from './statements';
import { COLON, COMMA, EQUALS, OPEN, SQUARE, type Tokens } from './tokenize';

/** `target: annotation = value`, as a parameter or as a statement. A part that is left out is null. */
export interface Annotated {
  target: TokenRun;
  annotation: TokenRun | null;
  value: TokenRun | null;
}

export function annotatedOf(tokens: Tokens, { first, end }: TokenRun): Annotated {
  const equals = seek(tokens, EQUALS, first, end);
  const colon = seek(tokens, COLON, first, equals);
  return {
    target: { first, end: colon },
    annotation: colon + 1 < equals ? { first: colon + 1, end: equals } : null,
    value: equals + 1 < end ? { first: equals + 1, end } : null,
  };
}

/** What stands in the round brackets after the name, and after `->`. */
export function headerOf(tokens: Tokens, { first, end }: Statement): { items: TokenRun[]; returns: TokenRun | null } {
  const open = tokens.types[first + 2] === SQUARE ? stepOver(tokens, first + 2) : first + 2;
  if (open >= end || tokens.types[open] !== OPEN) return { items: [], returns: null };
  const arrow = stepOver(tokens, open);
  const returns = arrow + 1 < end && isToken(tokens, arrow, '->') ? { first: arrow + 1, end } : null;
  return { items: splitAt(tokens, COMMA, open + 1, arrow - 1), returns };
}

/** A class's bases, without their type arguments. One that is computed is `?`. */
export function basesOf(tokens: Tokens, statement: Statement): string[] {
  return headerOf(tokens, statement)
    .items.filter(({ first }) => tokens.types[first + 1] !== EQUALS)
    .map(({ first, end }) => {
      const nameEnd = dottedEnd(tokens, first, end);
      return nameEnd === end || tokens.types[nameEnd] === SQUARE ? joinedNames(tokens, first, nameEnd) : '?';
    });
}
