import type { ShownChange } from '../../app/model/file-view';
import type { Side } from '../../app/model/report';
import { UNSEEN_RUNS } from '../../app/model/wording';

/** A run of a line's text that is drawn in one way. */
export interface Piece {
  text: string;
  colour: string;
  changed: boolean;
  unseen: boolean;
}

type Range = [start: number, end: number];

/** The columns of one line that a change's words cover. */
export function changedColumns(change: ShownChange | null, side: Side, line: number): Range[] {
  return (change?.words ?? []).flatMap(({ [side]: [start, end] }): Range[] =>
    start[0] <= line && line <= end[0] ? [[start[0] === line ? start[1] : 0, end[0] === line ? end[1] : Infinity]] : [],
  );
}

export function piecesOf(text: string, colours: [offset: number, colour: string][], changed: Range[]): Piece[] {
  const unseen = Array.from(text.matchAll(UNSEEN_RUNS), ({ index, 0: run }): Range => [index, index + run.length]);
  const within = (ranges: Range[], at: number) => ranges.some(([start, end]) => start <= at && at < end);
  const cuts = [...new Set([0, ...colours.map(([offset]) => offset), ...changed.flat(), ...unseen.flat()])]
    .filter((at) => at < text.length)
    .toSorted((a, b) => a - b);
  const pieces: Piece[] = [];
  let token = -1;
  cuts.forEach((at, index) => {
    while ((colours[token + 1]?.[0] ?? Infinity) <= at) token++;
    const piece = {
      text: text.slice(at, cuts[index + 1]),
      colour: colours[token]?.[1] ?? '',
      changed: within(changed, at),
      unseen: within(unseen, at),
    };
    const last = pieces.at(-1);
    const continues =
      last &&
      last.unseen === piece.unseen &&
      (piece.unseen || (last.colour === piece.colour && last.changed === piece.changed));
    if (continues) last.text += piece.text;
    else pieces.push(piece);
  });
  return pieces;
}
