import '../comparison/comparison.css';
import './queue.css';
import { Equal, FileWarning, Hourglass } from 'lucide-react';
import type { OpenQueue, QueueSource } from '../../app/model/ipc/queue';
import { type Bundle, type Lane, queueAnswer } from '../../app/model/lanes';
import { OFFER_LANE_TITLES, type OfferLane, isCandidate, offersAnswer } from '../../app/model/offers';
import { type QueueRow, branchLabel, emptyQueueText, isMainBranch } from '../../app/model/upgrades';
import { formatCount, plural, visible } from '../../app/model/wording';
import { call } from '../bridge';
import { runCommand, useCommand } from '../commands/registry';
import { Banner } from '../controls/Banner';
import { Message } from '../controls/Message';
import { showError, showNotice } from '../shell/notices';
import { ApproveAll, LaneDetails } from './LaneDetails';
import { MarkedDetails } from './MarkedDetails';
import { ExposureDetails, OfferLaneDetails } from './OfferDetails';
import { useTabs } from './ProjectTabs';
import { QueueAdvisories } from './QueueAdvisories';
import { QueueFilters } from './QueueFilters';
import { QueueFooter } from './QueueFooter';
import { QueueHeader } from './QueueHeader';
import { QueueList } from './QueueList';
import { Staleness } from './Staleness';
import { UpgradeDetails } from './UpgradeDetails';
import { NO_FILTER, isFiltering } from './filter';
import type { ListLine } from './listing';
import { chosenRows, focusQueueList, queuePosition, usePosition, useSteps } from './steps';
import { changeFilter, settleRows, startQueue, swappedLockfiles, useQueue } from './store';
import { useVerdicts } from './verdicts';
import { goHome, showQueue } from '../shell/screens';

async function copyQueue(queue: number): Promise<void> {
  await call('copyQueue', { queue });
  showNotice({ kind: 'info', message: 'Copied the queue as Markdown.' });
}

async function exportQueue(queue: number): Promise<void> {
  const name = await call('exportQueue', { queue });
  if (name !== null) showNotice({ kind: 'info', message: `Saved ${name}.` });
}

function Details({ line, rows }: { line: ListLine | undefined; rows: QueueRow[] }) {
  const isMarked = useQueue(({ marked }) => marked.size > 0);
  const isFiltered = useQueue(({ filter }) => isFiltering(filter));
  const survey = useQueue(({ queue }) => queue?.survey);
  const isEmpty = useQueue(({ queue }) => queue?.rows.length === 0);
  if (isMarked && rows.length > 1) return <MarkedDetails rows={rows} />;
  if (rows[0]) return <UpgradeDetails key={rows[0].id} rows={rows as Bundle<QueueRow>} />;
  if (line?.lane === 'exposed') return <ExposureDetails survey={survey!} />;
  if (line && line.lane in OFFER_LANE_TITLES)
    return <OfferLaneDetails lane={line.lane as OfferLane} rows={line.rows} />;
  if (line)
    return <LaneDetails lane={line.lane as Lane} rows={line.rows} onApproveAll={() => runCommand('approveQuiet')} />;
  return (
    <p className="queue-details muted">
      {isFiltered || isEmpty
        ? ''
        : 'The upgrades are being fetched and checked. You can choose one while the rest arrive.'}
    </p>
  );
}

function showHeld(): void {
  settleRows();
  focusQueueList();
}

/** Refresh keeps the selection. */
function refresh(project: QueueSource): void {
  const { lines, at } = queuePosition();
  startQueue(project, lines[at]?.kind === 'lane' ? null : lines[at]?.rows[0]);
}

function Upgrades({ all }: { all: QueueRow[] }) {
  const position = usePosition();
  const chosen = chosenRows(
    position,
    useQueue(({ marked }) => marked),
  );
  const { lines, rows, at } = position;
  useSteps();
  const isFiltered = useQueue(({ filter }) => isFiltering(filter));
  const heldBack = useQueue((state) => state.heldBack);
  const survey = useQueue(({ queue }) => queue?.survey);
  useVerdicts(chosen, true, chosen.length === 0 && lines[at]?.id === 'quiet');
  return (
    <>
      <p className="queue-summary">
        <span role="status" aria-label="Summary">
          {survey ? offersAnswer(all.filter(isCandidate), survey, '\n') : queueAnswer(all)}
        </span>
        <QueueAdvisories
          rows={
            survey ? [{ advisories: survey.exposed && [], checks: survey.advisories ? [survey.advisories] : [] }] : all
          }
          onAgreed={() => void call('retryQueue', { queue: useQueue.getState().id }).catch(showError)}
        />
        {isFiltered && <span className="muted"> The filter shows {formatCount(rows.length)}.</span>}
      </p>
      <div className="queue-panes">
        <div className="pane">
          <QueueFilters />
          {lines.length === 0 && all.length > 0 && (
            <p className="queue-empty muted">
              No upgrade matches.{' '}
              <button className="banner-action" onClick={() => changeFilter(NO_FILTER)}>
                Show all
              </button>
            </p>
          )}
          <QueueList {...position} />
          {heldBack > 0 && (
            <button className="button queue-held" onClick={showHeld}>
              Show {plural(heldBack, 'row')} that {heldBack === 1 ? 'is' : 'are'} ready
            </button>
          )}
        </div>
        <Details line={lines[at]} rows={chosen} />
      </div>
      <ApproveAll isOffered={lines.some(({ id }) => id === 'quiet')} />
    </>
  );
}

/** A branch's upgrades are usually committed, so `HEAD` shows none of them. */
function OtherBase({ queue: { project, branches, tabs } }: { queue: OpenQueue }) {
  if (!project) return null;
  const ref = branches.find(isMainBranch);
  return (
    <>
      <p>To review upgrades that are committed already, pick another branch above.</p>
      <div className="actions">
        {ref && project.ref === 'HEAD' && (
          <button className="button" onClick={() => showQueue({ ...project, ref })}>
            Compare with {visible(branchLabel(ref))}
          </button>
        )}
        <button className="button primary" onClick={() => showQueue(tabs!.available)}>
          See what is available
        </button>
      </div>
    </>
  );
}

function UnknownSources({ queue: { unknownSources, tabs } }: { queue: OpenQueue }) {
  if (unknownSources.length === 0) return null;
  const allow = () =>
    call('allowListings', { queue: useQueue.getState().id }).then(() => startQueue(tabs!.available), showError);
  return (
    <Banner warning>
      Only this project names {visible(unknownSources.join(' and '))}, so nothing was sent there. If you agree, Tare
      asks it from now on, with the credentials that you or the project have for it.{' '}
      <button className="banner-action" onClick={allow}>
        Ask this source
      </button>
    </Banner>
  );
}

function Body() {
  const { queue, error, source } = useQueue();
  const { shown } = useTabs();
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
      <Message icon={Hourglass} title={shown === 'available' ? 'Looking up newer versions…' : 'Reading the lockfiles…'}>
        {leave('Cancel')}
      </Message>
    );
  return (
    <>
      {queue.project && <Staleness looksNow={source?.kind === 'stored'} />}
      <div className="queue-problems">
        <UnknownSources queue={queue} />
        {[...new Set([...queue.unread, ...queue.problems, queue.team?.problem])].map(
          (problem) =>
            problem && (
              <Banner key={problem} warning>
                {visible(problem)}
              </Banner>
            ),
        )}
      </div>
      {queue.rows.length > 0 || queue.survey ? (
        <Upgrades all={queue.rows} />
      ) : (
        <Message icon={Equal} title={emptyQueueText(queue)}>
          <OtherBase queue={queue} />
        </Message>
      )}
      <QueueFooter queue={queue} />
    </>
  );
}

export function QueueScreen() {
  const id = useQueue((state) => state.id);
  const source = useQueue((state) => state.source);
  const isListed = useQueue(({ queue }) => queue !== null);
  const project = useQueue(({ queue }) => (queue?.survey ? queue.tabs!.available : queue?.project));
  useCommand('close', goHome);
  useCommand('refreshQueue', () => refresh(project!), Boolean(project));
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
