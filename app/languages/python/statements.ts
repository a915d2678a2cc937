// Groups a file's logical lines into statements and blocks.
import { INDENTED } from '../kinds';
import { type TokenRun, isToken, seek, splitAt, textOfRun } from './spans';
import { COLON, NAME, SEMICOLON, SPACE, TAB, type Tokens } from './tokenize';

/** Of a compound statement, the run is its header without the colon, and without `async`. */
export interface Statement extends TokenRun {
  /** Its first word; empty if it starts with anything else. */
  word: string;
  body: Statement[] | null;
  /** The token after its last, its body's included. */
  after: number;
  /** No other statement shares its logical line. */
  alone: boolean;
}

const COMPOUND = new Set('if elif else for while try except finally with def class'.split(' '));
/** CPython's limit. It also bounds the recursion of all that walks the statements. */
const MAX_DEPTH = 100;

/** Indentation is measured twice, with tabs of eight and of one. Python refuses a file in which the two disagree. */
function indentOf({ text, starts }: Tokens, token: number): { wide: number; narrow: number } {
  const end = starts[token]!;
  let start = end;
  while (start > 0 && (text.charCodeAt(start - 1) === SPACE || text.charCodeAt(start - 1) === TAB)) start--;
  let wide = 0;
  for (let at = start; at < end; at++) wide = text.charCodeAt(at) === SPACE ? wide + 1 : (wide | 7) + 1;
  return { wide, narrow: end - start };
}

const wordAt = (tokens: Tokens, at: number) => (tokens.types[at] === NAME ? textOfRun(tokens, at) : '');

function simpleStatements(tokens: Tokens, first: number, end: number, startsLine: boolean): Statement[] {
  return splitAt(tokens, SEMICOLON, first, end).map((run) => ({
    first: run.first,
    end: run.end,
    word: wordAt(tokens, run.first),
    body: null,
    after: run.end,
    alone: startsLine && run.first === first && run.end === end,
  }));
}

function statementsOfLine(tokens: Tokens, start: number, end: number): Statement[] {
  const first = isToken(tokens, start, 'async') && start + 1 < end ? start + 1 : start;
  const word = wordAt(tokens, first);
  const colon = tokens.types[end - 1] === COLON ? end - 1 : COMPOUND.has(word) ? seek(tokens, COLON, first, end) : end;
  if (colon === end) return simpleStatements(tokens, start, end, true);
  return [{ first, end: colon, word, body: simpleStatements(tokens, colon + 1, end, false), after: end, alone: true }];
}

/** Also marks each logical line's first character as `INDENTED`, and the tokens as faulty if the blocks do not fit. */
export function statementsOf(tokens: Tokens): Statement[] {
  const { lines, types, kinds, starts } = tokens;
  const top: Statement[] = [];
  const blocks = [{ wide: 0, narrow: 0, body: top, header: null as Statement | null }];
  let header: Statement | null = null;
  const endBlock = (after: number) => (blocks.pop()!.header!.after = after);
  lines.forEach((first, line) => {
    const end = lines[line + 1] ?? types.length;
    const { wide, narrow } = indentOf(tokens, first);
    kinds[starts[first]!]! |= INDENTED;
    if (header && wide > blocks.at(-1)!.wide && blocks.length <= MAX_DEPTH) {
      tokens.faulty ||= narrow <= blocks.at(-1)!.narrow;
      blocks.push({ wide, narrow, body: header.body!, header });
    } else {
      while (blocks.at(-1)!.wide > wide) endBlock(first);
      tokens.faulty ||= header !== null || blocks.at(-1)!.wide !== wide || blocks.at(-1)!.narrow !== narrow;
    }
    const statements = statementsOfLine(tokens, first, end);
    for (const statement of statements) blocks.at(-1)!.body.push(statement);
    header = types[end - 1] === COLON ? statements[0]! : null;
  });
  while (blocks.length > 1) endBlock(types.length);
  tokens.faulty ||= header !== null;
  return top;
}

/** Visits every statement, each before those of its body. What `visit` returns is handed to them. */
export function eachStatement<State>(
  body: readonly Statement[],
  state: State,
  visit: (statement: Statement, state: State) => State,
): void {
  for (const statement of body) {
    const inner = visit(statement, state);
    if (statement.body) eachStatement(statement.body, inner, visit);
  }
}
