import '../comparison/comparison.css';
import './queue.css';
import { Equal, FileWarning, Hourglass } from 'lucide-react';
import { emptyQueueText, queueSummary } from '../../app/model/upgrades';
import { visible } from '../../app/model/wording';
import { call } from '../bridge';
import { useCommand } from '../commands/registry';
import { Banner } from '../controls/Banner';
import { Message } from '../controls/Message';
import { showNotice } from '../shell/notices';
import { QueueHeader } from './QueueHeader';
import { QueueList } from './QueueList';
import { UpgradeDetails } from './UpgradeDetails';
import { usePosition, useSteps } from './steps';
import { swappedLockfiles, useQueue } from './store';
import { goHome, showQueue } from '../shell/screens';

async function copyQueue(queue: number): Promise<void> {
  await call('copyQueue', { queue });
  showNotice({ kind: 'info', message: 'Copied the queue as Markdown.' });
}

async function exportQueue(queue: number): Promise<void> {
  const name = await call('exportQueue', { queue });
  if (name !== null) showNotice({ kind: 'info', message: `Saved ${name}.` });
}

function Body() {
  const { queue, error, source } = useQueue();
  const { rows, at } = usePosition();
  useSteps(rows[at], true);
  const leave = (label: string) => (
    <div className="actions">
      <button className="button" onClick={goHome}>
        {label}
      </button>
    </div>
  );
  if (error !== null) {
    return (
      <Message icon={FileWarning} title="The upgrades could not be listed" role="alert">
        <p>{visible(error.replace(/\.?$/, '.'))}</p>
        {leave('Choose again')}
      </Message>
    );
  }
  if (!queue)
    return (
      <Message icon={Hourglass} title="Reading the lockfiles…">
        {leave('Cancel')}
      </Message>
    );
  return (
    <>
      {[...queue.unread, ...queue.problems].map((problem) => (
        <Banner key={problem} warning>
          {visible(problem)}
        </Banner>
      ))}
      {rows.length > 0 ? (
        <>
          <p className="queue-summary muted">{queueSummary(rows)}</p>
          <div className="queue-panes">
            <QueueList rows={rows} at={at} />
            {rows[at] ? (
              <UpgradeDetails row={rows[at]} />
            ) : (
              <p className="queue-details muted">The first upgrades are being fetched and compared.</p>
            )}
          </div>
        </>
      ) : (
        <Message icon={Equal} title={emptyQueueText(queue)}>
          {source?.kind === 'project' && (
            <p>To review upgrades that are committed already, pick another branch above.</p>
          )}
        </Message>
      )}
    </>
  );
}

export function QueueScreen() {
  const id = useQueue((state) => state.id);
  const source = useQueue((state) => state.source);
  const isListed = useQueue(({ queue }) => queue !== null);
  useCommand('close', goHome);
  useCommand('swap', () => showQueue(swappedLockfiles()), source?.kind === 'lockfiles');
  useCommand('copyMarkdown', () => copyQueue(id), isListed);
  useCommand('exportMarkdown', () => exportQueue(id), isListed);
  return (
    <div className="pane">
      <title>Upgrades – Tare</title>
      <QueueHeader />
      <main className="pane">
        <Body />
      </main>
    </div>
  );
}
