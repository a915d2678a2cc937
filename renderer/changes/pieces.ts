import type { Position, ShownChange } from '../../app/model/file-view';
import type { Side } from '../../app/model/report';
import { UNSEEN_RUNS } from '../../app/model/wording';

/** A run of a line's text that is drawn in one way. */
export interface LinePiece {
  text: string;
  colour: string;
  changed: boolean;
  unseen: boolean;
  /** It is part of what a search found. */
  found: boolean;
}

type Range = [start: number, end: number];

/** What a search found in a file, as it is drawn. */
export interface Found {
  side: Side;
  range: [Position, Position];
}

/** The part of a line that a range covers, if any. */
export function columnsOnLine([start, end]: [Position, Position], line: number): Range | null {
  return start[0] <= line && line <= end[0]
    ? [start[0] === line ? start[1] : 0, end[0] === line ? end[1] : Infinity]
    : null;
}

/** The columns of one line that a change's words cover. */
export function changedColumns(change: ShownChange | null, side: Side, line: number): Range[] {
  return (change?.words ?? []).map((word) => columnsOnLine(word[side], line)).filter((columns) => columns !== null);
}

export function piecesOf(
  text: string,
  colours: [offset: number, colour: string][],
  changed: Range[],
  found: Range | null,
): LinePiece[] {
  const unseen = Array.from(text.matchAll(UNSEEN_RUNS), ({ index, 0: run }): Range => [index, index + run.length]);
  const within = (ranges: Range[], at: number) => ranges.some(([start, end]) => start <= at && at < end);
  const cuts = [
    ...new Set([0, ...colours.map(([offset]) => offset), ...changed.flat(), ...unseen.flat(), ...(found ?? [])]),
  ]
    .filter((at) => at < text.length)
    .toSorted((a, b) => a - b);
  const pieces: LinePiece[] = [];
  let token = -1;
  cuts.forEach((at, index) => {
    while ((colours[token + 1]?.[0] ?? Infinity) <= at) token++;
    const piece = {
      text: text.slice(at, cuts[index + 1]),
      colour: colours[token]?.[1] ?? '',
      changed: within(changed, at),
      unseen: within(unseen, at),
      found: found !== null && within([found], at),
    };
    const last = pieces.at(-1);
    const continues =
      last &&
      last.unseen === piece.unseen &&
      last.found === piece.found &&
      (piece.unseen || (last.colour === piece.colour && last.changed === piece.changed));
    if (continues) last.text += piece.text;
    else pieces.push(piece);
  });
  return pieces;
}
