// What Markdown and HTML are both written from. Every string here is plain text: each format escapes it.
import { formatCount } from '../model/wording';

/** Put names, paths and anything else that a package wrote in `code`. Markdown makes a link of code with an `href`. */
export type Phrase = string | { code: string; href?: string | undefined } | { strong: string };
export type Text = Phrase | Phrase[];

export interface DiffLine {
  /** `@` is a hunk's label or a remark. */
  sign: ' ' | '+' | '-' | '@';
  text: string;
  /** Line numbers, from 1. */
  old?: number;
  new?: number;
  /** The columns of the words that changed. Each end is exclusive. */
  words?: [start: number, end: number][] | undefined;
}

export type Block =
  | { kind: 'heading'; text: Text; anchor?: string }
  | { kind: 'sentence'; text: Text }
  /** `anchors` makes each item a link to a heading, where the format has links. */
  | { kind: 'list'; items: Text[]; anchors?: string[] }
  | { kind: 'table'; columns: string[]; rows: Text[][] }
  | { kind: 'code'; text: string }
  /** What the user wrote. It keeps its lines, its indentation and its length. */
  | { kind: 'quote'; text: string }
  | { kind: 'diff'; path: string; lines: DiffLine[] };

export interface Section {
  title: string;
  /** Markdown shows it only when it is asked to. */
  isFolded?: boolean;
  /** The most important first: Markdown drops from the end. It is read once, so it may be a generator. */
  blocks: Iterable<Block>;
}

export interface Document {
  title: string;
  lead: Text;
  sections: Section[];
}

export const sentence = (...text: Phrase[]): Block => ({ kind: 'sentence', text });

export const phrasesOf = (text: Text): Phrase[] => (Array.isArray(text) ? text : [text]);

/** Several things in a row with commas between them, and a count of those past the first `most`. */
export function inARow(items: Text[], most = Infinity, and = ' and'): Phrase[] {
  const shown = items.slice(0, most).flatMap((item, at) => [...(at > 0 ? [', '] : []), ...phrasesOf(item)]);
  return items.length > most ? [...shown, `${and} ${formatCount(items.length - most)} more`] : shown;
}

/** A list, or nothing when it has no items. */
export function listOf(items: Text[]): Block[] {
  return items.length > 0 ? [{ kind: 'list', items }] : [];
}

/** A table, or nothing when it has no rows. */
export function tableOf(columns: string[], rows: Text[][]): Block[] {
  return rows.length > 0 ? [{ kind: 'table', columns, rows }] : [];
}

/** Text of several lines, for a place that holds one. */
export const oneLine = (text: string) =>
  text
    .split('\n')
    .map((line, at) => (at > 0 ? line.trimStart() : line))
    .join(' ');
