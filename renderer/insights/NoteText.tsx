import './release-notes.css';
import type { NoteBlock, ReleaseNote } from '../../app/model/release-notes';
import { plural, visible, visibleLines } from '../../app/model/wording';

/** A long note would push the others off the screen. Its row leads to the whole of it. */
const SHOWN_BLOCKS = 8;

function drawBlock({ kind, depth, spans }: NoteBlock, index: number) {
  const style = { marginLeft: `${Math.max(0, depth - Number(kind !== 'item')) * 14}px` };
  if (kind === 'code')
    return (
      <pre key={index} style={style}>
        {visibleLines(spans[0]!.text)}
      </pre>
    );
  return (
    <p key={index} className={kind === 'item' && depth > 0 ? 'item' : undefined} style={style}>
      {spans.map(({ text, code }, at) => (code ? <code key={at}>{visible(text)}</code> : visible(text)))}
    </p>
  );
}

export function NoteText({ note: { blocks } }: { note: ReleaseNote }) {
  return (
    <div className="insight-text release-note">
      {blocks.slice(0, SHOWN_BLOCKS).map(drawBlock)}
      {blocks.length > SHOWN_BLOCKS && <p className="muted">and {plural(blocks.length - SHOWN_BLOCKS, 'more line')}</p>}
    </div>
  );
}
