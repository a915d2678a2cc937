import { CODE, DIRECTIVE, EMBEDDED, INDENTED, type Kinds, LITERAL } from './kinds';
import type { Language } from './language';

/** One side of a file. Without `read` it is plain text, in which spacing counts. */
export interface SourceText {
  text: string;
  /** Where each line starts, and then where the last one ends. */
  starts: Int32Array;
  read: { kinds: Kinds; language: Language } | null;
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
export const isLayout = (token: string): boolean => token.charCodeAt(0) === 0 && token.startsWith(LAYOUT);
const BREAK = `${LAYOUT}\n`;

/** Operators are taken whole, so that `a + +b` is not `a ++b`. */
export const CODE_TOKEN =
  /\.?\d(?:[eE][-+]\d|[\w.])*|[#@]?[\p{ID_Continue}$]+|\.\.\.|\?\.|[-=]>|:=|::|\+\+|--|[=!]==?|(?:>>>|<<|>>|\*\*|\/\/|&&|\|\||\?\?|[-+*/%&|^<>@])=?|[^ \t\r\n]/gu;
const PLAIN_TOKEN = /[\p{ID_Continue}$]+|[ \t]+|[^]/gu;
/** Control, zero-width and direction characters make a comment look like something else. */
const DISGUISES = /[\0-\x08\x0b\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2060-\u2069\ufeff]/;

export function lineText({ text, starts }: SourceText, index: number): string {
  return text.slice(starts[index], starts[index + 1]);
}

function splitLine({ text, starts, read }: SourceText, index: number, keepsComments: boolean): CodeLine | null {
  const { kinds, language } = read!;
  const line: CodeLine = { index, tokens: [], comment: null, isDirective: false };
  const end = starts[index + 1]!;
  for (let from = starts[index]!, to = from; from < end; from = to) {
    const kind = kinds[from]! & 3;
    if (kinds[from]! & INDENTED) line.tokens.push(LAYOUT + text.slice(starts[index], from));
    do to++;
    while (to < end && (kinds[to]! & ~EMBEDDED) === kind);
    const piece = text.slice(from, to);
    if (kind === CODE) {
      const tokens = piece.match(language.token);
      if (tokens && line.tokens.length === 0) line.tokens = tokens;
      else if (tokens) for (let at = 0; at < tokens.length; at++) line.tokens.push(tokens[at]!);
    } else if (kind === LITERAL) line.tokens.push(piece);
    else if (kind === DIRECTIVE || keepsComments) {
      // A shebang that gains a carriage return names another program.
      line.tokens.push(piece.startsWith('#!') ? piece : piece.trim());
      line.isDirective = true;
    } else if (language.directives.test(piece) || DISGUISES.test(piece)) return null;
    else line.comment = (line.comment ?? '') + piece.trim();
  }
  return line;
}

/** A line with one directive keeps all of its comments as tokens. */
export function codeLine(source: SourceText, index: number): CodeLine {
  if (source.read) return splitLine(source, index, false) ?? splitLine(source, index, true)!;
  return { index, tokens: lineText(source, index).match(PLAIN_TOKEN) ?? [], comment: null, isDirective: false };
}

export function codeLines(source: SourceText, start: number, end: number): CodeLine[] {
  const lines: CodeLine[] = [];
  for (let index = start; index < end; index++) lines.push(codeLine(source, index));
  return lines;
}

/** The tokens of several lines, with a token for each line break that may mean something. Never write to the result. */
export function tokensOf(lines: readonly CodeLine[], language: Language | null): string[] {
  if (lines.length === 1) return lines[0]!.tokens;
  const all: string[] = [];
  for (const { tokens } of lines) {
    if (all.length > 0 && tokens.length > 0 && language?.breakMatters(all.at(-1)!, tokens[0]!)) all.push(BREAK);
    for (let at = 0; at < tokens.length; at++) all.push(tokens[at]!);
  }
  return all;
}

/** Equal only for equal lists. */
export function keyOfTokens(tokens: readonly string[]): string {
  return JSON.stringify(tokens);
}

export function sameTokens(a: readonly string[], b: readonly string[]): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

const WORD = /[\p{L}\p{N}_$]/u;
const IN_WORD = Array.from({ length: 128 }, (_, unit) => WORD.test(String.fromCharCode(unit)));

/** A name, a number or a literal, as opposed to punctuation and layout. */
export function isWordToken(token: string): boolean {
  const first = token.charCodeAt(0);
  if (first < 128 && (IN_WORD[first] || token.length === 1)) return IN_WORD[first]!;
  return WORD.test(token);
}
