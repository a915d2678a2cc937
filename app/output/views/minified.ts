import { minifiedSyntaxOf } from '../../checks/minified';
import type { Lines } from '../../core/diff/lines';
import { type Pair, linesOf } from '../../core/diff/pair';
import { TareError, causeOf } from '../../model/errors';
import { MIB } from '../../model/limits';
import { SIDES, type Sides, bySide } from '../../model/report';
import { formatBytes } from '../../model/wording';
import { reformat } from './reformat';
import { type LocalName, localNamesOf } from './renames/local-names';
import { matchVariables, namedLines } from './renames/match-variables';
import type { Rendering } from './rendering';
import { shownLines } from './shown-lines';

/** Every token is held at once, at about 30 times the size of the text. */
const MAX_BYTES = 32 * MIB;
/** A syntax tree with its scopes takes about 150 times the size of the text. */
const MAX_RENAMED_BYTES = 4 * MIB;

/** Each side's local names, or why they are not known. */
function localNames(pair: Pair, lines: Sides<Lines>): Sides<LocalName[]> | string {
  if (SIDES.some((side) => lines[side].bytes.length > MAX_RENAMED_BYTES))
    return `it is larger than ${formatBytes(MAX_RENAMED_BYTES)}`;
  // The offsets are those of the shown text, but a lone carriage return still ends a comment.
  const textOf = ({ bytes }: Lines) => new TextDecoder().decode(bytes).replaceAll('\r\n', '\n');
  try {
    return { old: localNamesOf(pair.old!.path, textOf(lines.old)), new: localNamesOf(pair.path, textOf(lines.new)) };
  } catch (error) {
    return error instanceof TareError ? error.message : `it does not parse (${causeOf(error)})`;
  }
}

export function renderMinified(pair: Pair): Rendering | null {
  const syntax = minifiedSyntaxOf(pair);
  if (!syntax) return null;
  const lines = linesOf(pair)!;
  if (SIDES.some((side) => lines[side].bytes.length > MAX_BYTES))
    throw new TareError(`it is larger than ${formatBytes(MAX_BYTES)}`);
  const found = syntax === 'js' && pair.old && pair.new && !pair.sameBytes ? localNames(pair, lines) : null;
  const names = typeof found === 'string' ? null : found;
  const layouts = bySide(lines, (side) => reformat(shownLines(side).join('\n'), syntax));
  // Ordinary code with one long string in it gains nothing.
  if (SIDES.every((side) => layouts[side].lines.length < 1.5 * lines[side].count + 4)) return null;
  const unfolded = typeof found === 'string' ? ` Renamed variables count as changes, because ${found}.` : '';
  return {
    rendition: 'reformatted',
    lines: bySide(layouts, (layout) => layout.lines),
    depths: bySide(layouts, (layout) => layout.depths),
    lineStarts: bySide(layouts, (layout) => layout.lineStarts),
    spellings: names
      ? matchVariables({ old: namedLines(layouts.old, names.old), new: namedLines(layouts.new, names.new) })
      : undefined,
    grammar: syntax === 'css' ? 'css' : 'javascript',
    statement: `It is minified, so both sides were reformatted and then compared.${unfolded}`,
    whenSame: 'The reformatted sides are the same, but the bytes differ.',
  };
}
