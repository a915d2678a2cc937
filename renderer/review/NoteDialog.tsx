import { useState } from 'react';
import { MAX_NOTE_LENGTH, type NotePlace, lineLabel, samePlace } from '../../app/model/review';
import { visibleLines } from '../../app/model/wording';
import { PathText } from '../controls/PathText';
import { ModalDialog } from '../controls/ModalDialog';
import { focusOnMount } from '../controls/focus';
import { saveNote, useReview } from './store';

const close = () => useReview.setState({ writing: null });

export function NoteDialog({ place, code }: { place: NotePlace; code: string }) {
  const [text, setText] = useState(() => useReview.getState().notes.find((note) => samePlace(note, place))?.text ?? '');
  const change = (next: string) => {
    setText(next);
    void saveNote({ ...place, text: next });
  };
  return (
    <ModalDialog label="Note" className="review-dialog" onClose={close}>
      <h2 className="note-place">
        <PathText path={place.path} /> <span className="muted">{lineLabel(place)}</span>
      </h2>
      {code.trim() !== '' && <code className="note-code truncate">{visibleLines(code.trim().slice(0, 200))}</code>}
      <textarea
        ref={focusOnMount}
        className="field"
        aria-label="Note"
        maxLength={MAX_NOTE_LENGTH}
        value={text}
        onChange={(event) => change(event.target.value)}
        onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && close()}
      />
      <div className="actions">
        <span className="muted spacer">Saved as you type.</span>
        <button
          className="button"
          disabled={text === ''}
          onClick={() => {
            change('');
            close();
          }}
        >
          Delete
        </button>
        <button className="button primary" onClick={close}>
          Done
        </button>
      </div>
    </ModalDialog>
  );
}
