import { useCallback, useState, useSyncExternalStore } from 'react';
import type { ShownChange } from '../../app/model/file-view';
import type { Side } from '../../app/model/report';
import { plural, unseenLabel } from '../../app/model/wording';
import type { Colouring } from './colouring';
import { type LinePiece, changedColumns, piecesOf } from './pieces';

const FIRST_COLUMNS = 2000;
const MORE_COLUMNS = 20_000;
/** A line is drawn as far as a match, unless that would stall the page. */
const MAX_FOUND_COLUMN = 200_000;

export function drawPiece({ text, colour, changed, unseen, found }: LinePiece, key: number) {
  // The characters stay in the document, undrawn, so that a copy is true to the file.
  if (unseen) {
    return (
      <span key={key} className="unseen" data-label={unseenLabel(text)}>
        <span hidden>{text}</span>
      </span>
    );
  }
  if (found)
    return (
      <mark key={key} className="found">
        {text}
      </mark>
    );
  if (changed)
    return (
      <mark key={key} className={colour}>
        {text}
      </mark>
    );
  return colour === '' ? (
    text
  ) : (
    <span key={key} className={colour}>
      {text}
    </span>
  );
}

interface Props {
  text: Colouring;
  side: Side;
  line: number;
  change: ShownChange | null;
  /** The columns that a search found. */
  found: [start: number, end: number] | null;
}

/** One line, with its syntax colours, its changed words and its invisible characters. */
export function LineText({ text, side, line, change, found }: Props) {
  const [wanted, setColumns] = useState(FIRST_COLUMNS);
  const columns = found && found[0] < MAX_FOUND_COLUMN ? Math.max(wanted, found[0] + FIRST_COLUMNS) : wanted;
  const subscribe = useCallback((listener: () => void) => text.whenReached(line, listener), [text, line]);
  const isColoured = useSyncExternalStore(subscribe, () => text.has(line));
  const whole = text.line(line);
  const pieces = piecesOf(
    whole.slice(0, columns),
    isColoured ? text.coloursOf(line) : [],
    changedColumns(change, side, line),
    found,
  );
  return (
    <div className="line-text">
      {whole.length > columns && (
        <button className="cut-line" tabIndex={-1} onClick={() => setColumns(columns + MORE_COLUMNS)}>
          This line is cut short by {plural(whole.length - columns, 'character')}. Show more
        </button>
      )}
      <code className="coloured" data-rest={whole.length > columns ? '…' : undefined}>
        {pieces.map(drawPiece)}
      </code>
    </div>
  );
}
