import type { Rendition } from '../model/file-view';
import type { Sides } from '../model/report';

/** A pair as lines other than its own. */
export interface Rendering {
  rendition: Rendition;
  /** These are compared. */
  lines: Sides<string[]>;
  /** Added after comparing, so that one more enclosing block does not change every line inside it. */
  depths?: Sides<number[]>;
  lineStarts?: Sides<number[]>;
  grammar: string;
  /** What was done to the file. */
  statement: string;
  /** For when the lines are the same and the bytes are not. */
  whenSame: string;
}

export function bySide<T, U>(sides: Sides<T>, convert: (value: T) => U): Sides<U> {
  return { old: convert(sides.old), new: convert(sides.new) };
}
