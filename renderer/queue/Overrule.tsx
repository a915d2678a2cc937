import { useState } from 'react';
import { type QueueRow, REVIEW_FILE, colleaguesRejections } from '../../app/model/upgrades';
import { visible } from '../../app/model/wording';
import { useCommand } from '../commands/registry';
import { ModalDialog } from '../controls/ModalDialog';
import { focusOnMount } from '../controls/focus';
import { showError } from '../shell/notices';
import { SharedVerdict } from './GivenVerdicts';
import { MAX_NOTE_LENGTH } from '../../app/model/review';
import { typeNote, useQueue } from './store';
import { judge } from './verdicts';

/** Stands in the place of Approve on a row that a colleague has rejected. No single key does what it does. */
export function Overrule({ row }: { row: QueueRow }) {
  // The dialog overrules the rejections that it shows, and none that a pull brings while it is open.
  const [shown, setShown] = useState<QueueRow['reviews'] | null>(null);
  const note = useQueue(({ notes }) => notes[row.id] ?? row.draft ?? '');
  const ask = () => setShown(colleaguesRejections(row));
  const close = () => setShown(null);
  useCommand('overruleUpgrade', ask);
  const agree = () => {
    close();
    judge(
      'approved',
      shown!.map(({ reviewer, date }) => ({ reviewer, date })),
    ).catch(showError);
  };
  return (
    <>
      <button className="button" title="Approve it, although a colleague has rejected it" onClick={ask}>
        Overrule…
      </button>
      {shown && (
        <ModalDialog label="Overrule" className="queue-share" onClose={close}>
          <h2>Approve {visible(row.name)} anyway?</h2>
          {shown.map((review, at) => (
            <SharedVerdict key={at} review={review} />
          ))}
          <p className="muted">
            <code>{REVIEW_FILE}</code> keeps the rejection beside your approval. It counts again if you take yours back.
          </p>
          <input
            ref={focusOnMount}
            className="field"
            aria-label="Reason"
            placeholder="Why? (optional)"
            maxLength={MAX_NOTE_LENGTH}
            value={note}
            onChange={({ target }) => typeNote(row.id, target.value)}
          />
          <div className="actions">
            <span className="spacer" />
            <button className="button" onClick={close}>
              Cancel
            </button>
            <button className="button primary" onClick={agree}>
              Overrule and approve
            </button>
          </div>
        </ModalDialog>
      )}
    </>
  );
}
