// Groups a file's logical lines into statements and blocks, and takes a `def`, a `class`, an assignment or an import apart.
import { INDENTED } from '../kinds';
import { type TokenRun, dottedEnd, isToken, joinedNames, nameAt, seek, splitAt, stepOver, textOfRun } from './spans';
import { COLON, COMMA, EQUALS, NAME, OPEN, SEMICOLON, SPACE, SQUARE, TAB, type Tokens } from './tokenize';

/** Of a compound statement, the run is its header without the colon, and without `async`. An import's has no `lazy`. */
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

/** Where the spaces and tabs before a position start. */
function indentStart(text: string, end: number): number {
  let start = end;
  for (; start > 0; start--) {
    const unit = text.charCodeAt(start - 1);
    if (unit !== SPACE && unit !== TAB) break;
  }
  return start;
}

function widthWithTabs(text: string, start: number, end: number): number {
  let width = 0;
  for (let at = start; at < end; at++) width = text.charCodeAt(at) === SPACE ? width + 1 : (width | 7) + 1;
  return width;
}

const wordAt = (tokens: Tokens, at: number) => (tokens.types[at] === NAME ? textOfRun(tokens, at) : '');

function addSimple(body: Statement[], tokens: Tokens, start: number, end: number, alone: boolean): void {
  const isLazy =
    start + 1 < end && isToken(tokens, start, 'lazy') && /^(?:import|from)$/.test(wordAt(tokens, start + 1));
  const first = isLazy ? start + 1 : start;
  if (first < end) body.push({ first, end, word: wordAt(tokens, first), body: null, after: end, alone });
}

function addSimples(body: Statement[], tokens: Tokens, first: number, end: number, startsLine: boolean): void {
  if (!tokens.hasSemicolon) return addSimple(body, tokens, first, end, startsLine);
  for (const run of splitAt(tokens, SEMICOLON, first, end))
    addSimple(body, tokens, run.first, run.end, startsLine && run.first === first && run.end === end);
}

function addLine(block: Statement[], tokens: Tokens, start: number, end: number): void {
  const first = isToken(tokens, start, 'async') && start + 1 < end ? start + 1 : start;
  const colon = tokens.types[end - 1] === COLON ? end - 1 : seek(tokens, COLON, first, end);
  const word = colon < end ? wordAt(tokens, first) : '';
  if (colon !== end - 1 && !COMPOUND.has(word)) return addSimples(block, tokens, start, end, true);
  const body: Statement[] = [];
  addSimples(body, tokens, colon + 1, end, false);
  block.push({ first, end: colon, word, body, after: end, alone: true });
}

/** Also marks each logical line's first character as `INDENTED`, and the tokens as faulty if the blocks do not fit. */
export function statementsOf(tokens: Tokens): Statement[] {
  const { text, lines, types, kinds, starts } = tokens;
  const hasTabs = text.includes('\t');
  const top: Statement[] = [];
  let block = { wide: 0, narrow: 0, body: top, header: null as Statement | null };
  const outer: (typeof block)[] = [];
  let header: Statement | null = null;
  for (let line = 0; line < lines.length; line++) {
    const first = lines[line]!;
    const end = line + 1 < lines.length ? lines[line + 1]! : types.length;
    const start = starts[first]!;
    // Indentation is measured with tabs of one and of eight. Python refuses a file in which the two disagree.
    const narrow = start - indentStart(text, start);
    const wide = hasTabs ? widthWithTabs(text, start - narrow, start) : narrow;
    kinds[start]! |= INDENTED;
    if (header && wide > block.wide && outer.length < MAX_DEPTH) {
      tokens.faulty ||= narrow <= block.narrow;
      outer.push(block);
      block = { wide, narrow, body: header.body!, header };
    } else {
      for (; block.wide > wide; block = outer.pop()!) block.header!.after = first;
      tokens.faulty ||= header !== null || block.wide !== wide || block.narrow !== narrow;
    }
    addLine(block.body, tokens, first, end);
    header = types[end - 1] === COLON ? block.body.at(-1)! : null;
  }
  for (; block.header; block = outer.pop()!) block.header.after = types.length;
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
