import { type QueueRow, isWaiting, versionsText } from '../../app/model/upgrades';
import { formatCount, plural, visible } from '../../app/model/wording';
import { call } from '../bridge';
import { runCommand } from '../commands/registry';
import { LineCounts } from '../controls/LineCounts';
import { showError } from '../shell/notices';
import { formatDate } from '../versions/dates';
import { VerdictButtons } from './VerdictButtons';
import { focusQueueList, openRow } from './steps';
import { useQueue } from './store';

const FINDINGS_SHOWN = 30;

function Figures({ row: { totals, breaking, verified, old: before, degraded } }: { row: QueueRow }) {
  if (!totals) return null;
  const coarse = degraded.filter(({ path }) => path !== null).length;
  return (
    <ul className="queue-facts">
      <li>
        {plural(totals.files, 'file')} <LineCounts counts={totals} />, {plural(totals.toRead, 'line')} to read
      </li>
      {breaking > 0 && <li>{plural(breaking, 'breaking change')} in its API</li>}
      {verified.new && (verified.old || before === null) && (
        <li className="muted">Each download matches its lockfile’s hash.</li>
      )}
      {coarse > 0 && (
        <li className="muted">{plural(coarse, 'check')} could not be made in full; the comparison says which.</li>
      )}
    </ul>
  );
}

function Cause({ error, origins }: { error: string; origins: string[] }) {
  if (origins.length === 0) return <p className="problem">Failed: {visible(error.replace(/\.?$/, '.'))}</p>;
  return (
    <>
      <p className="problem">
        It comes from {visible(origins.join(' or '))}, which only this lockfile or its project names.
      </p>
      <p className="muted">
        Nothing was sent there, and no other registry was asked in its place. If you agree, Tare asks it from now on,
        with the credentials that you or the project have for it.
      </p>
    </>
  );
}

export function UpgradeDetails({ row }: { row: QueueRow }) {
  const { findings, verdict, unknownSources = [] } = row;
  const kind = row.direct === null ? null : row.direct ? 'direct' : 'transitive';
  const retry = () => {
    focusQueueList();
    call('retryQueue', { queue: useQueue.getState().id }).catch(showError);
  };
  const allow = () => {
    focusQueueList();
    call('allowSources', { queue: useQueue.getState().id, row: row.id }).catch(showError);
  };
  return (
    <section className="queue-details selectable" aria-label="Selected upgrade">
      <header>
        <h2>{visible(row.name)}</h2>
        <p className="muted">
          {visible([versionsText(row), row.ecosystem, kind, row.lockfile].filter(Boolean).join(' · '))}
        </p>
      </header>
      <div className="actions">
        <button
          className="button primary"
          title="Open the comparison (Enter)"
          disabled={!row.totals}
          onClick={() => openRow(row)}
        >
          Open
        </button>
        <VerdictButtons />
      </div>
      {verdict && (
        <p>
          <span className={`chip ${verdict.decision}`}>{verdict.decision}</span> {formatDate(verdict.at)}{' '}
          {visible(verdict.note)}
        </p>
      )}
      {isWaiting(row) && <p className="muted">It is still to be fetched and compared.</p>}
      {row.error !== null && (
        <>
          <Cause error={row.error} origins={unknownSources} />
          <div className="actions">
            {unknownSources.length > 0 && (
              <button className="button" onClick={allow}>
                Ask this source
              </button>
            )}
            <button className="button" onClick={retry}>
              Try again
            </button>
            <button className="button" onClick={() => runCommand('settings')}>
              Registry settings
            </button>
          </div>
        </>
      )}
      <Figures row={row} />
      {[row.notCompared, ...row.notes].map(
        (note) =>
          note && (
            <p key={note} className="muted">
              {visible(note)}
            </p>
          ),
      )}
      {findings.length > 0 && (
        <ul className="queue-findings" aria-label="Findings">
          {findings.slice(0, FINDINGS_SHOWN).map(({ level, message, path, line }, at) => (
            <li key={at}>
              <span className={`chip ${level}`}>{level}</span> {visible(message)}{' '}
              {path !== null && <code className="muted">{visible(line === null ? path : `${path}:${line}`)}</code>}
            </li>
          ))}
          {findings.length > FINDINGS_SHOWN && (
            <li className="muted">{formatCount(findings.length - FINDINGS_SHOWN)} more are in the comparison.</li>
          )}
        </ul>
      )}
    </section>
  );
}
