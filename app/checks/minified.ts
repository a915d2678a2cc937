import type { Lines } from '../core/diff/lines';
import { type Pair, diffOf, linesOf } from '../core/diff/pair';
import type { MinifiedFile } from '../model/file-view';
import { SIDES } from '../model/report';

export type MinifiedSyntax = 'js' | 'json' | 'css';

/** Bundlers that wrap their output do so at 500 columns. */
const LONG_LINE_BYTES = 400;

function syntaxOf(path: string): MinifiedSyntax | null {
  if (/\.[cm]?js$/i.test(path)) return 'js';
  if (/\.(json|map|webmanifest|geojson)$/i.test(path)) return 'json';
  return /\.css$/i.test(path) ? 'css' : null;
}

/** An inline source map does not count: it is one token, however long. */
function isMostlyLongLines({ starts, count, bytes }: Lines): boolean {
  let long = 0;
  for (let line = 0; line < count; line++) {
    const [start, end] = [starts[line]!, starts[line + 1]!];
    if (end - start > LONG_LINE_BYTES && !/^\/[/*]# source/.test(bytes.toString('latin1', start, start + 12)))
      long += end - start;
  }
  return long * 2 > bytes.length;
}

/** Null unless a side is minified. */
export function minifiedSyntaxOf(pair: Pair): MinifiedSyntax | null {
  const syntax = syntaxOf(pair.path);
  const lines = syntax && linesOf(pair);
  return lines && SIDES.some((side) => isMostlyLongLines(lines[side])) ? syntax : null;
}

/** The minified files whose count of changed lines understates the work. Source maps do not run, and are left out. */
export function minifiedFiles(pairs: readonly Pair[]): MinifiedFile[] {
  return pairs.flatMap((pair) => {
    if (!pair.new || pair.sameBytes || /\.map$/i.test(pair.path)) return [];
    const { addedSpans, added } = diffOf(pair);
    const addedBytes = addedSpans.reduce((sum, byte, at) => (at % 2 === 0 ? sum - byte : sum + byte), 0);
    return addedBytes > added * LONG_LINE_BYTES && minifiedSyntaxOf(pair) ? [{ path: pair.path, addedBytes }] : [];
  });
}
