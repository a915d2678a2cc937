import type { BinaryChange } from '../../model/binaries';
import type { Change } from '../../model/changes';
import type { Rendition } from '../../model/file-view';
import type { Sides } from '../../model/report';

/** The text of a line, or of its part between two columns, as it is compared. */
export type Spelling = (line: number, from?: number, to?: number) => string;

/** A pair as lines other than its own. */
export interface Rendering {
  rendition: Rendition;
  /** These are compared. */
  lines: Sides<string[]>;
  /** Compared in place of the lines, where variables may have been renamed. */
  spellings?: Sides<Spelling>;
  /** Added after comparing, so that one more enclosing block does not change every line inside it. */
  depths?: Sides<number[]>;
  lineStarts?: Sides<number[]>;
  binary?: BinaryChange;
  /** What a change lies in, to be said in its hunk's header. */
  labelOf?(change: Change): string;
  grammar: string;
  /** What was done to the file. */
  statement: string;
  /** For when the lines are the same and the bytes are not. */
  whenSame: string;
}
