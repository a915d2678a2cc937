/** From a first character to the one after the last. */
export interface Extent {
  start: number;
  end: number;
}

export function lineStartAt(text: string, at: number): number {
  return at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1;
}

export function lineEndAt(text: string, at: number): number {
  const end = text.indexOf('\n', at);
  return end < 0 ? text.length : end;
}

export const LONE_RETURN = 'a carriage return stands alone, and may end a line';

/** Some languages end a line at a carriage return, and a diff does not. */
export const hasLoneReturn = (text: string): boolean => text.includes('\r') && /\r(?!\n)/.test(text);

/** Where each line starts, and then where the last one ends. */
export function lineStartsOf(text: string): Int32Array {
  const starts: number[] = [];
  for (let at = 0; at < text.length; at = text.indexOf('\n', at) + 1 || text.length) starts.push(at);
  starts.push(text.length);
  return new Int32Array(starts);
}

/** How many of the ascending numbers are at most `value`. */
export function countUpTo(sorted: ArrayLike<number>, value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle]! <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

const NEAR = 12;

/** Gives the line, from 1, of a place in a text. */
export type LineOf = (at: number) => number;

export function lineFinder(text: string, starts?: Int32Array): LineOf {
  let line = 0;
  return (at) => {
    starts ??= lineStartsOf(text);
    // Most questions are about a place shortly after the last one.
    if (line === 0 || at < starts[line - 1]! || (line + NEAR < starts.length && at >= starts[line + NEAR]!))
      line = countUpTo(starts, at);
    while (line < starts.length && starts[line]! <= at) line++;
    return line;
  };
}
