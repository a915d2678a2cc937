import { Check } from 'lucide-react';
import { useState } from 'react';
import { LANE_TITLES, type Lane, checkedSentences } from '../../app/model/lanes';
import { type QueueRow, REVIEW_FILE, decisionOf, effortText } from '../../app/model/upgrades';
import { formatCount, plural } from '../../app/model/wording';
import { useCommand } from '../commands/registry';
import { ModalDialog } from '../controls/ModalDialog';
import { showError } from '../shell/notices';
import { TakeCommand } from './OfferDetails';
import { QueueFindings } from './QueueFindings';
import { focusQueueList } from './steps';
import { useQueue } from './store';
import { approveUnread, quietRows } from './verdicts';

function Checked({ rows }: { rows: QueueRow[] }) {
  return (
    <ul className="queue-facts" aria-label="What was checked">
      {checkedSentences(rows).map((sentence) => (
        <li key={sentence}>{sentence}</li>
      ))}
    </ul>
  );
}

/** The rows are those of the moment at which it opened, so that none joins unseen. */
function ApproveAllDialog({ rows, onClose }: { rows: QueueRow[]; onClose(): void }) {
  const isShared = useQueue(({ queue }) => queue?.team?.isShared);
  const approve = () => {
    onClose();
    approveUnread(rows).catch(showError);
  };
  return (
    <ModalDialog label="Approve all" className="queue-share" onClose={onClose}>
      <h2>Approve {plural(rows.length, 'package')} without reading?</h2>
      <Checked rows={rows} />
      <p className="muted">
        {isShared ? `${REVIEW_FILE} records` : 'Tare records'} that nothing stood out, and not that you read them. You
        can undo this.
      </p>
      <div className="actions">
        <span className="spacer" />
        <button className="button" onClick={onClose}>
          Cancel
        </button>
        {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- It is the dialog's one act. */}
        <button className="button primary" autoFocus onClick={approve}>
          Approve {formatCount(rows.length)}
        </button>
      </div>
    </ModalDialog>
  );
}

/** Offers the command, and holds its dialog. */
export function ApproveAll({ isOffered }: { isOffered: boolean }) {
  const [rows, setRows] = useState<QueueRow[] | null>(null);
  useCommand('approveQuiet', () => setRows(quietRows()), isOffered);
  const close = () => {
    setRows(null);
    requestAnimationFrame(focusQueueList);
  };
  return rows?.length ? <ApproveAllDialog rows={rows} onClose={close} /> : null;
}

const ABOUT: Record<Exclude<Lane, 'quiet' | 'decided'>, string> = {
  decision:
    'Each of these breaks your code, has a medium or high finding, introduces an advisory, is a new direct dependency or a major step of one, or could not be checked in full.',
  waiting: 'These are still being fetched, compared, or checked against your code.',
};

export function LaneDetails({ lane, rows, onApproveAll }: { lane: Lane; rows: QueueRow[]; onApproveAll(): void }) {
  const rejected = rows.filter((row) => decisionOf(row) === 'rejected').length;
  return (
    <section className="queue-details selectable" aria-label="Selected lane">
      <header>
        <h2>{LANE_TITLES[lane]}</h2>
        <p className="muted">
          {plural(rows.length, 'package')}
          {lane !== 'waiting' && ` · ${effortText(rows)}`}
        </p>
      </header>
      {lane === 'quiet' ? (
        <>
          <div className="actions">
            <button className="button" onClick={onApproveAll}>
              <Check aria-hidden />
              Approve all…
              <kbd aria-hidden>A</kbd>
            </button>
          </div>
          <section>
            <h3>What was checked</h3>
            <Checked rows={rows} />
          </section>
          <QueueFindings rows={rows} />
        </>
      ) : (
        <p>
          {lane === 'decided'
            ? `${formatCount(rows.length - rejected)} approved, ${formatCount(rejected)} rejected.`
            : ABOUT[lane]}
        </p>
      )}
      {lane === 'decided' && (
        <TakeCommand
          rows={rows.filter((row) => decisionOf(row) === 'approved')}
          title="To take those that are approved"
        />
      )}
    </section>
  );
}
