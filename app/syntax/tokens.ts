import { CODE, COMMENT, DIRECTIVE, INDENTED, type Language, type Roles } from './language';

/** One side of a file. Without `roles` it is plain text, in which spacing counts. */
export interface Source {
  text: string;
  /** Where each line starts, and then where the last one ends. */
  starts: number[];
  roles: Roles | null;
}

export interface CodeLine {
  /** From 0. */
  index: number;
  tokens: string[];
  /** Its comments, without their spacing. Null if it has none. */
  comment: string | null;
  isDirective: boolean;
}

/** Tokens that stand for layout start with this, which no other token does: a file with a NUL is not folded. */
export const LAYOUT = '\0\0';
const BREAK = `${LAYOUT}\n`;

/** Operators are taken whole, so that `a + +b` is not `a ++b`. */
const CODE_TOKEN =
  /\.?\d(?:[eE][-+]\d|[\w.])*|[#@]?[\p{ID_Continue}$]+|\.\.\.|\?\.|[-=]>|:=|::|\+\+|--|[=!]==?|(?:>>>|<<|>>|\*\*|\/\/|&&|\|\||\?\?|[-+*/%&|^<>@])=?|[^ \t\r\n]/gu;
const PLAIN_TOKEN = /[\p{ID_Continue}$]+|[ \t]+|[^]/gu;

export function sourceOf(text: string, roles: Roles | null): Source {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  if (starts.at(-1)! < text.length) starts.push(text.length);
  return { text, starts, roles };
}

export function lineText({ text, starts }: Source, index: number): string {
  return text.slice(starts[index], starts[index + 1]);
}

export function codeLine(source: Source, index: number): CodeLine {
  const { text, starts, roles } = source;
  const line: CodeLine = { index, tokens: [], comment: null, isDirective: false };
  if (!roles) return { ...line, tokens: lineText(source, index).match(PLAIN_TOKEN) ?? [] };
  const end = starts[index + 1]!;
  for (let from = starts[index]!, to = from; from < end; from = to) {
    const role = roles[from]! & ~INDENTED;
    if (roles[from]! & INDENTED) line.tokens.push(LAYOUT + text.slice(starts[index], from));
    do to++;
    while (to < end && roles[to] === role);
    const piece = text.slice(from, to);
    if (role === COMMENT) line.comment = (line.comment ?? '') + piece.trim();
    else if (role === CODE) for (const token of piece.match(CODE_TOKEN) ?? []) line.tokens.push(token);
    // A shebang that gains a carriage return names another program.
    else line.tokens.push(role === DIRECTIVE && !piece.startsWith('#!') ? piece.trim() : piece);
    if (role === DIRECTIVE) line.isDirective = true;
  }
  return line;
}

export function codeLines(source: Source, start: number, end: number): CodeLine[] {
  return Array.from({ length: end - start }, (_, offset) => codeLine(source, start + offset));
}

/** The tokens of several lines, with a token for each line break that may mean something. */
export function tokensOf(lines: readonly CodeLine[], language: Language | null): string[] {
  const all: string[] = [];
  for (const { tokens } of lines) {
    if (all.length > 0 && tokens.length > 0 && language?.breakMatters(all.at(-1)!, tokens[0]!)) all.push(BREAK);
    for (const token of tokens) all.push(token);
  }
  return all;
}

/** Equal only for equal lists. */
export function keyOf(tokens: readonly string[]): string {
  return JSON.stringify(tokens);
}

export function sameTokens(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((token, index) => token === b[index]);
}

/** A name, a number or a literal, as opposed to punctuation and layout. */
export function isWord(token: string): boolean {
  return /[\p{L}\p{N}_$]/u.test(token);
}
