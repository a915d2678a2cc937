import type { Lines } from '../diff/lines';
import { type Pair, linesOf } from '../diff/pair';
import { TareError } from '../model/errors';
import { MIB } from '../model/limits';
import { SIDES } from '../model/report';
import { formatBytes } from '../model/wording';
import { type Syntax, reformat } from './reformat';
import { type Rendering, bySide } from './rendering';
import { shownLines } from './shown-lines';

/** Bundlers that wrap their output do so at 500 columns. */
const LONG_LINE_BYTES = 400;
/** Every token is held at once, at about 30 times the size of the text. */
const MAX_BYTES = 32 * MIB;

function syntaxOf(path: string): Syntax | null {
  if (/\.[cm]?js$/i.test(path)) return 'js';
  if (/\.(json|map|webmanifest|geojson)$/i.test(path)) return 'json';
  return /\.css$/i.test(path) ? 'css' : null;
}

/** Most of it is in long lines. An inline source map does not count: it is one token, however long. */
function isMinified({ starts, count, bytes }: Lines): boolean {
  let long = 0;
  for (let line = 0; line < count; line++) {
    const [start, end] = [starts[line]!, starts[line + 1]!];
    if (end - start > LONG_LINE_BYTES && !/^\/[/*]# source/.test(bytes.toString('latin1', start, start + 12)))
      long += end - start;
  }
  return long * 2 > bytes.length;
}

export function renderMinified(pair: Pair): Rendering | null {
  const syntax = syntaxOf(pair.path);
  const lines = syntax && linesOf(pair);
  if (!lines || !SIDES.some((side) => isMinified(lines[side]))) return null;
  if (SIDES.some((side) => lines[side].bytes.length > MAX_BYTES))
    throw new TareError(`it is larger than ${formatBytes(MAX_BYTES)}`);
  const layouts = bySide(lines, (side) => reformat(shownLines(side).join('\n'), syntax));
  // Ordinary code with one long string in it gains nothing.
  if (SIDES.every((side) => layouts[side].lines.length < 1.5 * lines[side].count + 4)) return null;
  return {
    rendition: 'reformatted',
    lines: bySide(layouts, (layout) => layout.lines),
    depths: bySide(layouts, (layout) => layout.depths),
    lineStarts: bySide(layouts, (layout) => layout.lineStarts),
    grammar: syntax === 'css' ? 'css' : 'javascript',
    statement: 'It is minified, so both sides were reformatted and then compared.',
    whenSame: 'The reformatted sides are the same, but the bytes differ.',
  };
}
