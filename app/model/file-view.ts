import type { BinaryChange } from './binaries';
import type { Change } from './changes';
import type { Sides } from './report';

/** A line and a UTF-16 column, both counted from 0. */
export type Position = [line: number, column: number];

/** Words that one change replaced. Each end is exclusive. */
export type WordChange = Sides<[start: Position, end: Position]>;

export interface ShownChange extends Change {
  words: WordChange[];
  /** What git would write after the `@@` of a hunk that began with this change. In a source map, its source. */
  label: string;
}

/** The ways of turning a file into lines other than its own. `strings` is only on notes from earlier releases. */
export const RENDITIONS = ['reformatted', 'sources', 'decoded', 'strings', 'string set', 'outline'] as const;
export type Rendition = (typeof RENDITIONS)[number];

export interface TextView {
  kind: 'text';
  /** Every line ends in a line feed, and holds no other line break. */
  text: Sides<string>;
  changes: ShownChange[];
  /** Null when these are the file's own lines, which counts, folds and findings speak of. */
  rendition: Rendition | null;
  /** For a reformatted file: the shown line on which each of its own lines starts. */
  lineStarts?: Sides<number[]>;
  /** For a reformatted file: how many shown lines changed, and how many more differ only in the names of variables. */
  reformatted?: { changed: number; renamed: number };
  /** For a binary's strings: what else came and went. */
  binary?: BinaryChange;
  grammar: string;
}

/** A file whose few changed lines hold much code. */
export interface MinifiedFile {
  path: string;
  /** The size of its added lines. */
  addedBytes: number;
}

export interface BinaryView {
  kind: 'binary';
  sha256: Sides<string | null>;
  /** Told by the first bytes, never by the name. */
  type: Sides<string | null>;
}

/** One file, ready to draw. */
export type FileView = (TextView | BinaryView) & {
  /** What a drawing of the lines would not show. */
  statements: string[];
  /** What else it can be opened as. */
  opensAs: 'image' | 'archive' | null;
};

export interface ViewOptions {
  /** `best` takes a rendition where the file's own lines are no use to a reader. */
  as: 'best' | 'raw' | 'strings';
  ignoreWhitespace: boolean;
}

/** A short text itself, or the offer from which `nextChunk` gives a long one. */
export type TextOrOffer = string | { offer: number; chunks: number };

/** A view on its way to the page: its thousands of changes as JSON, and its texts as they are. */
export interface PackedView<Text = string> {
  json: string;
  text: Sides<Text> | null;
}

export function packView(view: FileView): PackedView {
  return { json: JSON.stringify({ ...view, text: undefined }), text: view.kind === 'text' ? view.text : null };
}

export function unpackView({ json, text }: PackedView): FileView {
  return { ...JSON.parse(json), ...(text && { text }) } as FileView;
}

export const HEX_ROW_BYTES = 16;
