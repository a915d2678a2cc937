import { sha256Of } from '../../core/archive/entry';
import { type Pair, entriesOfPair, linesOf } from '../../core/diff/pair';
import { causeOf } from '../../model/errors';
import type { FileView, ViewOptions } from '../../model/file-view';
import { bySide } from '../../model/report';
import { renderClassOutline } from './class-outline';
import { typeOf } from './file-type';
import { renderMinified } from './minified';
import type { Rendering } from './rendering';
import { renderSourceMap } from './source-map';
import { fileStatementsOf } from './statements';
import { renderStrings } from './strings';
import { ownLinesView, renderedView } from './text-view';
import { renderUtf16 } from './utf16';

/** The first that takes a file renders it. */
const RENDERERS: ((pair: Pair) => Rendering | null)[] = [
  renderClassOutline,
  renderUtf16,
  renderSourceMap,
  renderMinified,
];

/** A file that defeats its renderer is still shown, and `statements` is told why it is shown raw. */
function bestRendering(pair: Pair, statements: string[]): Rendering | null {
  try {
    for (const render of RENDERERS) {
      const rendering = render(pair);
      if (rendering) return rendering;
    }
  } catch (error) {
    statements.push(`It is shown as it is, because it could not be reformatted: ${causeOf(error)}.`);
  }
  return null;
}

function opensAs(pair: Pair): FileView['opensAs'] {
  if (linesOf(pair) && !/\.svg$/i.test(pair.path)) return null;
  const types = entriesOfPair(pair).map(typeOf);
  if (types.some((type) => type.image)) return 'image';
  return types.every((type) => type.archive) ? 'archive' : null;
}

export function fileViewOf(
  pair: Pair,
  { as, ignoreWhitespace }: ViewOptions = { as: 'raw', ignoreWhitespace: false },
): FileView {
  const common = { statements: fileStatementsOf(pair), opensAs: opensAs(pair) };
  const rendering =
    as === 'raw' ? null : as === 'strings' ? renderStrings(pair) : bestRendering(pair, common.statements);
  const lines = linesOf(pair);
  const view = rendering
    ? renderedView(pair, rendering, ignoreWhitespace)
    : lines && ownLinesView(pair, lines, ignoreWhitespace);
  if (view) return { ...view, ...common, statements: [...common.statements, ...view.statements] };
  return {
    ...common,
    kind: 'binary',
    sha256: bySide(pair, (entry) => entry && sha256Of(entry)),
    type: bySide(pair, (entry) => entry && typeOf(entry).name),
  };
}
