import type { Grammar } from './grammars';

/** What a character of a source file belongs to. A file's `Roles` hold one for each UTF-16 unit. */
export const CODE = 0;
export const COMMENT = 1;
/** A string, a template, a regular expression: anything in which spacing and comment signs are content. */
export const LITERAL = 2;
/** A comment that does something or carries a contract. */
export const DIRECTIVE = 3;
/** Added to the role of a line's first character where that line's indentation has a meaning. */
export const INDENTED = 4;

export type Roles = Uint8Array;

export interface Language {
  /** Languages of one family may be builds of one another. */
  family: string;
  paths: RegExp;
  grammar: Grammar;
  /** Types of the grammar's nodes. Whatever lies inside a literal is part of it. */
  comments: string[];
  literals: string[];
  /** Finds, with the `g` flag, what makes a comment's line a directive. */
  directives: RegExp;
  /** Finds, with the `g` flag, valid words that the grammar lacks. A file that fails is parsed again with spaces for them. */
  unknownWords?: RegExp;
  /** Finds, with the `g` flag, text that is one whole comment or literal if one starts there; and a short one like it. */
  bulk?: { pattern: RegExp; standIn: string };
  /** Why the file's text may not be what the language reads. Such a file gets no fold at all. */
  misread?(text: string): string | null;
  /** Corrects the roles that the grammar gave. Returns the reason if they cannot be trusted. */
  refine?(text: string, roles: Roles): string | null;
  /** Whether a line break between two tokens can mean something else than a space. */
  breakMatters(before: string, after: string): boolean;
}

export function lineStartAt(text: string, at: number): number {
  return at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1;
}

export function lineEndAt(text: string, at: number): number {
  const end = text.indexOf('\n', at);
  return end < 0 ? text.length : end;
}

/** Turns the comments in a stretch of text into directives. */
export function keepComments(roles: Roles, start: number, end: number): void {
  for (let at = start; at < end; at++) if (roles[at] === COMMENT) roles[at] = DIRECTIVE;
}

/** A file can be a comment to one interpreter and a command to the one that its first line names. */
export function foreignShebang(text: string, interpreters: RegExp): string | null {
  const foreign = text.startsWith('#!') && !interpreters.test(text.slice(0, lineEndAt(text, 0)));
  return foreign ? 'its first line names the interpreter of another language' : null;
}

/** In Python and Ruby, such a comment on the first or second line decides how all the other bytes are read. */
const CODING = /coding[ \t]*[:=][ \t]*([-\w.]+)/gi;

export function otherEncoding(text: string): string | null {
  const comments = text.split('\n', 2).filter((line) => /^\s*#/.test(line));
  const codings = Array.from(comments.join('\n').matchAll(CODING), ([, coding]) => coding!);
  const other = codings.find((coding) => !/^utf[-_]?8$/i.test(coding));
  return other ? `it declares the encoding ${other.slice(0, 40)}` : null;
}
