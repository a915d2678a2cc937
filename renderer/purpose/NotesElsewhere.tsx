import './purpose.css';
import { noNotesText } from '../../app/model/release-notes';
import { visible } from '../../app/model/wording';
import { changeSettings, useSettings } from '../settings/store';
import { tryAgain, usePackageKey, usePurpose } from './store';

/** For a package without notes: where they may be, and the offer to read them there. */
export function NotesElsewhere() {
  const [notes, key] = [usePurpose((state) => state.notes), usePackageKey()];
  if (!notes) return null;
  const agreeForThis = () =>
    changeSettings({ repositoryNotesFor: [...useSettings.getState().repositoryNotesFor, key] });
  return (
    <>
      <p className="insight-remark selectable">{visible(noNotesText(notes))}</p>
      <p className="notes-offer">
        {notes.unasked !== null && (
          <>
            <button className="insight-action" onClick={agreeForThis}>
              Read them from {visible(notes.unasked)}
            </button>
            <button className="insight-action" onClick={() => changeSettings({ repositoryNotes: true })}>
              Do that for every package
            </button>
          </>
        )}
        {notes.problems.length > 0 && (
          <button className="insight-action" onClick={tryAgain}>
            Try again
          </button>
        )}
      </p>
    </>
  );
}
