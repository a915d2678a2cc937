import { Check, X } from 'lucide-react';
import { MAX_NOTE_LENGTH, type Note, type Verdict, lineLabel, progressText } from '../../app/model/review';
import { colleaguesRejections } from '../../app/model/upgrades';
import { plural } from '../../app/model/wording';
import { showAnyFile } from '../comparison/show-any-file';
import { PathText } from '../controls/PathText';
import { ModalDialog } from '../controls/ModalDialog';
import { focusOnMount } from '../controls/focus';
import { useComparison } from '../comparison/store';
import { SharedVerdict } from '../queue/GivenVerdicts';
import { typeNote, useQueue } from '../queue/store';
import { saveReason, saveVerdict, useReview } from './store';
import { fileWithPath } from '../comparison/find-file';
import { useListing } from '../tree/listed-files';
import { setCollapsed } from '../comparison/choices';

async function goToNote({ path, side, line, rendition }: Note): Promise<void> {
  const file = await fileWithPath(path);
  if (!file) return;
  setCollapsed(file.id, false);
  const place =
    rendition === null
      ? { side, line }
      : { side, line: rendition === 'decoded' ? line : 1, shown: { rendition, line } };
  showAnyFile(file.id, line === 0 ? null : place);
}

/** `viewed` counts among the files that have something to read. */
export function VerdictDialog({ viewed, onClose }: { viewed: number; onClose(): void }) {
  const { verdict, notes, reason } = useReview();
  const rowId = useComparison(({ queueRow }) => queueRow);
  const row = useQueue(({ queue }) => queue?.rows.find(({ id }) => id === rowId));
  const note = useQueue((state) => row && state.notes[row.id]) ?? reason;
  const isOpposed = row && colleaguesRejections(row).length > 0;
  const { toRead, folded } = useListing();
  const progress = progressText({ viewed, files: toRead.length + folded, toRead: { viewed, files: toRead.length } });

  const isNew = note !== verdict?.note;

  function type(text: string): void {
    if (row) typeNote(row.id, text);
    void saveReason(text);
  }

  /** The reason for one decision is none for the other. */
  function decide(decision: Verdict['decision'] | null): void {
    void saveVerdict(decision, isNew || decision === verdict?.decision ? note : '');
    if (row && decision) typeNote(row.id);
    onClose();
  }

  /** A reason that was edited here becomes that of the verdict which stands. */
  const close = () => (verdict && isNew && note === reason ? decide(verdict.decision) : onClose());

  return (
    <ModalDialog label="Verdict" className="review-dialog" onClose={close}>
      <h2>Your verdict</h2>
      <p className="muted">
        Files: {progress}. {plural(notes.length, 'note')}.
        {verdict && ` You ${verdict.decision} this on ${new Date(verdict.at).toLocaleDateString()}.`}
      </p>
      {row?.reviews.map((review, at) => !review.isOwn && <SharedVerdict key={at} review={review} />)}
      <textarea
        ref={focusOnMount}
        className="field"
        aria-label="Reason"
        placeholder="Why? (optional)"
        maxLength={MAX_NOTE_LENGTH}
        value={note}
        onChange={(event) => type(event.target.value)}
      />
      <div className="actions">
        <button
          className="button verdict approved"
          disabled={isOpposed}
          title={isOpposed ? 'Close this and choose Overrule, below' : undefined}
          onClick={() => decide('approved')}
        >
          <Check aria-hidden /> Approve
        </button>
        <button className="button verdict rejected" onClick={() => decide('rejected')}>
          <X aria-hidden /> Reject
        </button>
        <span className="spacer" />
        {verdict && (
          <button className="button" onClick={() => decide(null)}>
            Take back
          </button>
        )}
        <button className="button" onClick={close}>
          Close
        </button>
      </div>
      {notes.length > 0 && (
        <ul className="note-list" aria-label="Notes">
          {notes.map((each) => (
            <li key={each.path + lineLabel(each)}>
              <button
                onClick={() => {
                  close();
                  void goToNote(each);
                }}
              >
                <span className="note-place muted">
                  <PathText path={each.path} /> <span>{lineLabel(each)}</span>
                </span>
                {each.text}
              </button>
            </li>
          ))}
        </ul>
      )}
    </ModalDialog>
  );
}
