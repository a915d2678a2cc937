import type { Change } from './changes';
import type { Sides } from './report';

/** A line and a UTF-16 column, both counted from 0. */
export type Position = [line: number, column: number];

/** Words that one change replaced. Each end is exclusive. */
export type WordChange = Sides<[start: Position, end: Position]>;

export interface ShownChange extends Change {
  words: WordChange[];
}

/** The ways of turning a file into lines other than its own. */
export const RENDITIONS = ['reformatted', 'sources', 'decoded', 'strings'] as const;
export type Rendition = (typeof RENDITIONS)[number];

export interface TextView {
  kind: 'text';
  /** Every line ends in a line feed, and holds no other line break. */
  text: Sides<string>;
  changes: ShownChange[];
}

export interface BinaryView {
  kind: 'binary';
  sha256: Sides<string | null>;
}

/** One file, ready to draw. */
export type FileView = (TextView | BinaryView) & {
  /** What a drawing of the lines would not show. */
  statements: string[];
};
