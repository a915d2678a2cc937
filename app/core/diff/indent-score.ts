import type { Lines } from './lines';

// The weights and bounds are those of git's indent heuristic, so that a hunk lands where git puts it.
const MAX_INDENT = 200;
const MAX_BLANKS = 20;
const MAX_SLIDE = 100;
const INDENT_WEIGHT = 60;
const BLANK = -1;

function indentOf({ bytes, starts }: Lines, index: number): number {
  let indent = 0;
  for (let at = starts[index]!; at < starts[index + 1]!; at++) {
    const byte = bytes[at];
    if (byte === 0x20) indent++;
    else if (byte === 0x09) indent += 8 - (indent % 8);
    else if (byte !== 0x0a && byte !== 0x0d) return indent;
    if (indent >= MAX_INDENT) return MAX_INDENT;
  }
  return BLANK;
}

/** Walks from a line, over blank ones, to the first with text. */
function nearestText(lines: Lines, from: number, step: number): { blanks: number; indent: number } {
  let blanks = 0;
  for (let index = from; index >= 0 && index < lines.count; index += step) {
    const indent = indentOf(lines, index);
    if (indent !== BLANK) return { blanks, indent };
    if (++blanks === MAX_BLANKS) return { blanks, indent: 0 };
  }
  return { blanks, indent: BLANK };
}

/** How badly a hunk's edge reads just before line `index`. */
function scoreEdge(lines: Lines, index: number): { indent: number; penalty: number } {
  const atEnd = index >= lines.count;
  const own = atEnd ? BLANK : indentOf(lines, index);
  const above = nearestText(lines, index - 1, -1);
  const below = nearestText(lines, index + 1, 1);
  const blanksBelow = own === BLANK ? 1 + below.blanks : 0;
  const blanks = above.blanks + blanksBelow;
  const indent = own === BLANK ? below.indent : own;

  let penalty = (index === 0 ? 1 : 0) + (atEnd ? 21 : 0) - 30 * blanks + 6 * blanksBelow;
  if (indent !== BLANK && above.indent !== BLANK && indent !== above.indent) {
    if (indent > above.indent) penalty += blanks ? 10 : -4;
    else if (blanks) penalty += 17;
    else penalty += below.indent > indent ? 24 : 23;
  }
  return { indent, penalty };
}

/** The best end, from `earliest` to `latest`, for a run of `size` changed lines that can slide. */
export function bestEnd(lines: Lines, size: number, earliest: number, latest: number): number {
  let best = { end: -1, indent: 0, penalty: 0 };
  for (let end = Math.max(earliest, latest - size - 1, latest - MAX_SLIDE); end <= latest; end++) {
    const top = scoreEdge(lines, end - size);
    const bottom = scoreEdge(lines, end);
    const indent = top.indent + bottom.indent;
    const penalty = top.penalty + bottom.penalty;
    if (best.end < 0 || INDENT_WEIGHT * Math.sign(indent - best.indent) + penalty - best.penalty <= 0) {
      best = { end, indent, penalty };
    }
  }
  return best.end;
}
