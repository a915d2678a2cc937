// The examples in documentation are compiled and run as tests.
import type { Extent } from '../positions';

export interface DocLine extends Extent {
  /** Without the comment's own marks. */
  text: string;
}

const FENCE = /```|~~~/;
const PLAIN_FENCE = /^ ?(`{3,}|~{3,})([^`~]*)$/;
/** Four spaces make a block of code, also inside a quotation or a list. */
const INDENTED_CODE = /^[>*+\-\d.) ]{0,40}(?: {4}|\t)/;

/** The lines of one item's documentation that are code, or that decide whether their neighbour is. */
export function testLinesIn(lines: readonly DocLine[]): DocLine[] {
  const kept: DocLine[] = [];
  let [open, inHtml] = ['', false];
  for (const [at, line] of lines.entries()) {
    const fence = PLAIN_FENCE.exec(line.text.trimEnd());
    inHtml = !open && line.text.trim() !== '' && (inHtml || /^\s*</.test(line.text));
    // Markdown has more ways to open and close a fence than are worth telling apart.
    if (FENCE.test(line.text) && (!fence || inHtml)) return [...kept, ...lines.slice(Math.max(0, at - 1))];
    const isIndented = (other?: DocLine) => other && other.text.trim() !== '' && INDENTED_CODE.test(other.text);
    if (open || fence || isIndented(line) || isIndented(lines[at + 1])) kept.push(line);
    if (fence) open = open ? (fence[1]!.startsWith(open) && fence[2] === '' ? '' : open) : fence[1]!;
  }
  return kept;
}
