import { Check, X } from 'lucide-react';
import { MAX_NOTE_LENGTH, type Note, type Verdict, lineLabel } from '../../app/model/review';
import { pathOf } from '../../app/model/report';
import { formatCount, plural } from '../../app/model/wording';
import { useInnerArchives } from '../comparison/inner-archives';
import { showAnyFile } from '../comparison/show-any-file';
import { loadUnchanged, useComparison } from '../comparison/store';
import { PathText } from '../controls/PathText';
import { Sheet } from '../controls/Sheet';
import { focusOnMount } from '../controls/focus';
import { saveVerdict, useReview } from './store';

async function goToNote({ path, side, line, rendition }: Note): Promise<void> {
  await loadUnchanged();
  const { files, unchanged } = useComparison.getState();
  const file = [...files, ...(unchanged ?? []), ...useInnerArchives.getState().files.values()].find(
    (each) => pathOf(each) === path,
  );
  if (file) showAnyFile(file.id, { side, line, asShown: rendition !== null });
}

interface Props {
  /** What has been typed, which outlives the sheet. */
  draft: string | null;
  onDraft(draft: string): void;
  onClose(): void;
}

export function VerdictSheet({ draft, onDraft, onClose }: Props) {
  const { verdict, notes, viewed } = useReview();
  const fileCount = useComparison((state) => state.fileCount ?? 0);
  const note = draft ?? verdict?.note ?? '';

  function decide(decision: Verdict['decision'] | null): void {
    void saveVerdict(decision && { decision, note });
    onClose();
  }
  function type(text: string): void {
    onDraft(text);
    if (verdict) void saveVerdict({ decision: verdict.decision, note: text });
  }

  return (
    <Sheet label="Verdict" className="review-sheet" onClose={onClose}>
      <h2>Your verdict</h2>
      <p className="muted">
        {formatCount(viewed.size)} of {plural(fileCount, 'file')} viewed, {plural(notes.length, 'note')}.
        {verdict && ` You ${verdict.decision} this on ${new Date(verdict.at).toLocaleDateString()}.`}
      </p>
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
        <button className="button verdict approved" onClick={() => decide('approved')}>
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
        <button className="button" onClick={onClose}>
          Close
        </button>
      </div>
      {notes.length > 0 && (
        <ul className="note-list" aria-label="Notes">
          {notes.map((each) => (
            <li key={each.path + lineLabel(each)}>
              <button
                onClick={() => {
                  onClose();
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
    </Sheet>
  );
}
