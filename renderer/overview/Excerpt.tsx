import type { MouseEvent } from 'react';
import type { ExcerptLine } from '../../app/model/excerpt';
import { labelText } from '../../app/model/folds';
import { visible } from '../../app/model/wording';
import { pathOf } from '../../app/model/report';
import { runAt } from '../../app/model/runs';
import { drawPiece } from '../changes/LineText';
import { piecesOf } from '../changes/pieces';
import { showInEditor } from '../comparison/navigation';
import { useComparison } from '../comparison/store';
import { useProject } from '../project/store';
import { useExcerptColours } from './excerpt-colours';

const KINDS = { '+': 'added', '-': 'removed', ' ': 'context' };

interface Props {
  file: number;
  lines: ExcerptLine[];
  /** Says beside a line why it is to read, or where else it is. */
  withNotes: boolean;
}

/** Lines out of their file. Each leads to its place there. */
export function Excerpt({ file, lines, withNotes }: Props) {
  const coloursOf = useExcerptColours(useComparison((state) => pathOf(state.files[file]!)));
  const noteOf = (line?: ExcerptLine) =>
    withNotes && (line?.label?.note ?? line?.label?.builds) ? labelText(line!.label!) : null;
  const reached = useProject((state) => state.reached?.get(file));
  const isReached = (line?: ExcerptLine) => {
    const side = line?.sign === '+' ? 'new' : line?.sign === '-' ? 'old' : null;
    return Boolean(reached && side && runAt(reached[side], line![side]! - 1));
  };
  const open = (line: ExcerptLine) =>
    showInEditor(file, line.new ? { side: 'new', line: line.new } : { side: 'old', line: line.old! });
  const openUnlessSelecting = (line: ExcerptLine, event: MouseEvent) => {
    if (event.detail === 0 || document.getSelection()?.isCollapsed !== false) open(line);
  };
  return lines.map((line, at) => {
    const note = noteOf(line) === noteOf(lines[at - 1]) ? null : noteOf(line);
    return (
      <button
        key={at}
        className={`excerpt-line ${KINDS[line.sign]}${line.afterGap ? ' after-gap' : ''}${isReached(line) ? ' reached' : ''}`}
        tabIndex={at === 0 || line.afterGap ? 0 : -1}
        onClick={(event) => openUnlessSelecting(line, event)}
      >
        <span className="excerpt-number">{line.old}</span>
        <span className="excerpt-number">{line.new}</span>
        <span className="sign">{line.sign === '-' ? '−' : line.sign}</span>
        <code className="coloured">
          {line.symbol !== undefined && <span className="line-note holder">{visible(line.symbol)}</span>}
          {isReached(line) && !isReached(lines[at - 1]) && <span className="line-note">reached</span>}
          {note && (
            <span className={`line-note ${line.label?.note ?? ''}`} title={visible(note)}>
              {visible(note)}
            </span>
          )}
          {piecesOf(line.text, coloursOf(line), line.words ?? [], null).map(drawPiece)}
        </code>
      </button>
    );
  });
}
