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

/** Some languages end a line at a carriage return, and a diff does not. */
export const hasLoneReturn = (text: string): boolean => text.includes('\r') && /\r(?!\n)/.test(text);

/** Where each line starts, and then where the last one ends. */
export function lineStartsOf(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  if (starts.at(-1)! < text.length) starts.push(text.length);
  return starts;
}

/** How many of the ascending numbers are at most `value`. */
export function countUpTo(sorted: ArrayLike<number>, value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle]! <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Returns a function that gives the line, from 1, of a place in the text. */
export function lineFinder(text: string): (at: number) => number {
  let starts: number[] | undefined;
  return (at) => countUpTo((starts ??= lineStartsOf(text)), at);
}
