import { plural } from '../model/wording';
import type { Block, Document, Section } from './document';
import { fenced, inline, tableRow } from './markdown-text';

/** GitHub refuses a comment of more than 65,536 characters. */
export const MARKDOWN_BYTES = 60_000;
/** Kept back in each section for the sentence that says what was left out. */
const REMARK_BYTES = 140;

/** A block as lines, of which any number can be dropped from the end. */
interface Piece {
  head: string[];
  rows: string[];
  tail: string[];
  isNote?: boolean;
}

function pieceOf(block: Block): Piece {
  const code = (language: string, text: string[], isNote = false): Piece => {
    const { fence, lines } = fenced(text, isNote);
    return { head: [fence + language], rows: lines, tail: [fence], isNote };
  };
  const plain = (rows: string[], head: string[] = []): Piece => ({ head, rows, tail: [] });
  switch (block.kind) {
    case 'heading':
      return plain([`#### ${inline(block.text)}`]);
    case 'sentence':
      return plain([inline(block.text)]);
    case 'list':
      return plain(block.items.map((item) => `- ${inline(item)}`));
    case 'table':
      return plain(block.rows.map(tableRow), [tableRow(block.columns), `|${' --- |'.repeat(block.columns.length)}`]);
    case 'code':
      return code('text', block.text.split('\n'));
    case 'quote':
      return code('text', block.text.split('\n'), true);
    case 'diff':
      return code(
        'diff',
        block.lines.map(({ sign, text }) => (sign === '@' ? text : sign + text)),
      );
  }
}

const sizeOf = (lines: string[]) => lines.reduce((bytes, line) => bytes + Buffer.byteLength(line) + 1, 0);
const frameOf = (piece: Piece) => sizeOf(piece.head) + sizeOf(piece.tail) + 1;
const wholeSizeOf = (piece: Piece) => frameOf(piece) + sizeOf(piece.rows);

/** Shares `total` out: whoever needs less than an equal part leaves the rest to the others. */
function shareOut(needs: number[], total: number): number[] {
  const shares = [...needs];
  const smallestFirst = [...needs.keys()].toSorted((a, b) => needs[a]! - needs[b]!);
  smallestFirst.forEach((index, rank) => {
    shares[index] = Math.min(needs[index]!, Math.floor(total / (needs.length - rank)));
    total -= shares[index];
  });
  return shares;
}

const CUT_NOTE = '… (cut for size; the HTML and JSON reports have all of it)';
/** With less room than this for each, the last notes are left out instead. */
const MIN_NOTE_BYTES = 300;

/** The longest notes lose their ends, so that every note has a place. */
function withNotesCut(pieces: Piece[], room: number): Piece[] {
  const notes = pieces.filter(({ isNote }) => isNote);
  const frames = pieces.reduce((bytes, piece) => bytes + (piece.isNote ? frameOf(piece) : wholeSizeOf(piece)), 0);
  const shares = shareOut(
    notes.map(({ rows }) => sizeOf(rows)),
    room - frames,
  );
  let next = 0;
  return pieces.map((piece) => {
    const share = piece.isNote ? Math.max(MIN_NOTE_BYTES, shares[next++]!) : Infinity;
    if (sizeOf(piece.rows) <= share) return piece;
    const start = Buffer.from(piece.rows.join('\n')).subarray(0, share - sizeOf([CUT_NOTE]));
    // As a stream, it leaves out a character that was cut in two.
    return { ...piece, rows: (new TextDecoder().decode(start, { stream: true }) + CUT_NOTE).split('\n') };
  });
}

function fitted(pieces: Piece[], room: number): string[] {
  const paragraphs: string[] = [];
  let leftOut = 0;
  for (const piece of withNotesCut(pieces, room)) {
    room -= frameOf(piece);
    const end = piece.rows.findIndex((row) => (room -= sizeOf([row])) < 0);
    const kept = end < 0 ? piece.rows : piece.rows.slice(0, end);
    leftOut += piece.rows.length - kept.length;
    if (kept.length > 0) paragraphs.push([...piece.head, ...kept, ...piece.tail].join('\n'));
  }
  if (leftOut === 0) return paragraphs;
  return [...paragraphs, `_${plural(leftOut, 'more row')} left out for size. The HTML and JSON reports are complete._`];
}

/** A document in at most `budget` bytes. Each section that is cut short says by how much. */
export function markdownOf({ title, lead, sections }: Document, budget = MARKDOWN_BYTES): string {
  const top = [`## ${inline({ code: title })}`, inline(lead)];
  const headingOf = ({ title: own, isFolded }: Section) =>
    isFolded ? `<details><summary>${own}</summary>` : `### ${inline(own)}`;
  const pieces = sections.map((section) => Array.from(section.blocks, pieceOf));
  const shares = shareOut(
    pieces.map((each) => each.reduce((bytes, piece) => bytes + wholeSizeOf(piece), 0)),
    budget - sizeOf([...top, ...sections.map(headingOf)]) - (sections.length + 1) * REMARK_BYTES,
  );
  const body = sections.flatMap((section, index) => [
    headingOf(section),
    ...fitted(pieces[index]!, shares[index]!),
    ...(section.isFolded ? ['</details>'] : []),
  ]);
  return `${[...top, ...body].join('\n\n')}\n`;
}
