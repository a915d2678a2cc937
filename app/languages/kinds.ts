// What each character of a source file belongs to.
import { countUpTo } from './positions';

export const CODE = 0;
export const COMMENT = 1;
/** A string, a template, a regular expression: anything in which spacing and comment signs are content. */
export const LITERAL = 2;
/** A comment that does something or carries a contract. */
export const DIRECTIVE = 3;
/** Added to the kind of a line's first character where that line's indentation has a meaning. */
export const INDENTED = 4;
/** Added to `LITERAL` for code whose every character counts, such as an expression inside a template. */
export const EMBEDDED = 8;

/** One kind for each UTF-16 unit of a text. */
export type Kinds = Uint8Array;
/** The same in little room: for each run of one kind, its start times 16 plus its kind. The text's end comes last. */
export type PackedKinds = Int32Array;

export function packKinds(kinds: Kinds): PackedKinds {
  const { length } = kinds;
  const runs: number[] = [];
  const words = new DataView(kinds.buffer, kinds.byteOffset, length);
  for (let at = 0; at < length;) {
    const kind = kinds[at]!;
    runs.push((at << 4) | kind);
    if (kinds[++at] !== kind) continue;
    const four = Math.imul(kind, 0x01010101);
    while (at + 8 <= length && words.getInt32(at, true) === four && words.getInt32(at + 4, true) === four) at += 8;
    while (at < length && kinds[at] === kind) at++;
  }
  runs.push(length << 4);
  return new Int32Array(runs);
}

export const kindAt = (packed: PackedKinds, at: number): number => packed[countUpTo(packed, (at << 4) | 15) - 1]! & 15;

export function unpackKinds(packed: PackedKinds): Kinds {
  const kinds = new Uint8Array(packed.at(-1)! >> 4);
  for (let run = 0; run < packed.length - 1; run++) {
    const kind = packed[run]! & 15;
    if (kind !== CODE) kinds.fill(kind, packed[run]! >> 4, packed[run + 1]! >> 4);
  }
  return kinds;
}

/** The text with blanks for its comments, so that every position stays where it was. */
export function withoutComments(text: string, packed: PackedKinds): string {
  let [code, from] = ['', 0];
  for (let run = 0; run < packed.length - 1; run++) {
    if ((packed[run]! & 3) !== COMMENT) continue;
    const [start, end] = [packed[run]! >> 4, packed[run + 1]! >> 4];
    code += text.slice(from, start) + ' '.repeat(end - start - 1) + (text[end - 1] === '\n' ? '\n' : ' ');
    from = end;
  }
  return code + text.slice(from);
}

/** What a character is to the running program. */
export type Context = 'code' | 'string' | 'comment';

export function contextOf(kind: number): Context {
  if (kind & EMBEDDED || (kind & 3) === CODE) return 'code';
  return (kind & 3) === LITERAL ? 'string' : 'comment';
}

/** Turns the comments in a stretch of text into directives. */
export function keepComments(kinds: Kinds, start: number, end: number): void {
  for (let at = start; at < end; at++) if (kinds[at] === COMMENT) kinds[at] = DIRECTIVE;
}

/** Makes the spacing of a stretch of code count. */
export function keepSpacing(kinds: Kinds, start: number, end: number): void {
  for (let at = start; at < end; at++) if (kinds[at] === CODE) kinds[at] = LITERAL | EMBEDDED;
}
