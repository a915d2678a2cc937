import { useState } from 'react';
import type { OpenQueue } from '../../app/model/ipc/queue';
import { REVIEW_FILE, isUnshared, isWaiting } from '../../app/model/upgrades';
import { plural, visible } from '../../app/model/wording';
import { call } from '../bridge';
import { useCommand } from '../commands/registry';
import { ModalDialog } from '../controls/ModalDialog';
import { showError } from '../shell/notices';
import { focusQueueList } from './steps';
import { hearReviews, useQueue } from './store';

async function share(copy: boolean): Promise<void> {
  const queue = useQueue.getState().id;
  hearReviews(queue, await call('shareReviews', { queue, copy }));
  focusQueueList();
}

async function stopSharing(): Promise<void> {
  const queue = useQueue.getState().id;
  hearReviews(queue, await call('stopSharing', { queue }));
  focusQueueList();
}

function ShareDialog({ unshared, onClose }: { unshared: number; onClose(): void }) {
  const [copies, setCopies] = useState(true);
  const agree = () => {
    onClose();
    share(copies).catch(showError);
  };
  return (
    <ModalDialog label="Share verdicts" className="queue-share" onClose={onClose}>
      <h2>Share this project’s verdicts?</h2>
      <p>
        Tare will write each verdict into <code>{REVIEW_FILE}</code> in the project, with your notes, the date, and your
        name and address from git. Commit the file, and your colleagues and CI see them.
      </p>
      <p className="muted">
        One line in <code>.gitattributes</code> lets git merge the reviews of two branches.
      </p>
      {unshared > 0 && (
        <label>
          <input type="checkbox" checked={copies} onChange={({ target }) => setCopies(target.checked)} /> Copy the{' '}
          {plural(unshared, 'verdict')} that I have given so far
        </label>
      )}
      <div className="actions">
        <span className="spacer" />
        <button className="button" onClick={onClose}>
          Cancel
        </button>
        <button className="button primary" onClick={agree}>
          Write the file
        </button>
      </div>
    </ModalDialog>
  );
}

/** For a project: the lockfiles that were read, and where verdicts go. */
export function QueueFooter({ queue: { lockfiles, team, rows } }: { queue: OpenQueue }) {
  const [isAsking, setAsking] = useState(false);
  useCommand('shareVerdicts', () => setAsking(true), team?.isShared === false);
  useCommand('stopSharing', stopSharing, team?.isShared === true);
  if (!team) return null;
  const unshared = rows.filter((row) => isUnshared(row) && !isWaiting(row)).length;
  const read = lockfiles?.length ? `Read ${visible(lockfiles.join(', '))}` : '';
  return (
    <footer className="bar queue-bar queue-footer">
      <span className="spacer truncate muted selectable" title={read}>
        {read}
      </span>
      <span className="muted">Verdicts {team.isShared ? `go into ${REVIEW_FILE}` : 'stay on this computer'}</span>
      {!team.isShared && (
        <button className="button" onClick={() => setAsking(true)}>
          Share…
        </button>
      )}
      {team.isShared && unshared > 0 && (
        <button className="button" onClick={() => share(true).catch(showError)}>
          Copy {plural(unshared, 'earlier verdict')}
        </button>
      )}
      {team.isShared && (
        <button className="button" onClick={() => stopSharing().catch(showError)}>
          Stop sharing
        </button>
      )}
      {isAsking && <ShareDialog unshared={unshared} onClose={() => setAsking(false)} />}
    </footer>
  );
}
