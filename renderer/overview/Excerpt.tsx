import type { MouseEvent, ReactNode } from 'react';
import type { ExcerptLine } from '../../app/model/excerpt';
import { labelText } from '../../app/model/folds';
import { visible, visibleLines } from '../../app/model/wording';
import { showInEditor } from '../comparison/navigation';

const KINDS = { '+': 'added', '-': 'removed', ' ': 'context' };

function marked({ text, words = [] }: ExcerptLine): ReactNode[] {
  const parts: ReactNode[] = [];
  let at = 0;
  for (const [start, end] of words) {
    parts.push(
      visibleLines(text.slice(at, start)),
      <mark key={parts.length}>{visibleLines(text.slice(start, end))}</mark>,
    );
    at = end;
  }
  return [...parts, visibleLines(text.slice(at))];
}

interface Props {
  file: number;
  lines: ExcerptLine[];
  /** Says beside a line why it is to read, or where else it is. */
  withNotes: boolean;
}

/** Lines out of their file. Each leads to its place there. */
export function Excerpt({ file, lines, withNotes }: Props) {
  const noteOf = (line?: ExcerptLine) =>
    withNotes && (line?.label?.note ?? line?.label?.builds) ? labelText(line!.label!) : null;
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
        className={`excerpt-line ${KINDS[line.sign]}${line.afterGap ? ' after-gap' : ''}`}
        tabIndex={at === 0 || line.afterGap ? 0 : -1}
        onClick={(event) => openUnlessSelecting(line, event)}
      >
        <span className="number">{line.old}</span>
        <span className="number">{line.new}</span>
        <span className="sign">{line.sign === '-' ? '−' : line.sign}</span>
        <code>
          {note && <span className={`line-note ${line.label?.note ?? ''}`}>{visible(note)}</span>}
          {marked(line)}
        </code>
      </button>
    );
  });
}
