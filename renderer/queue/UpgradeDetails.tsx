import type { Bundle } from '../../app/model/lanes';
import { tiersText } from '../../app/model/offers';
import { type QueueRow, ageText, isMajor, isWaiting, scopeOf, versionsText } from '../../app/model/upgrades';
import { listed, listedFew, visible } from '../../app/model/wording';
import { call } from '../bridge';
import { runCommand } from '../commands/registry';
import { openQueuePlace } from '../project/store';
import { showError } from '../shell/notices';
import { GivenVerdicts } from './GivenVerdicts';
import { TakeCommand, useHurry } from './OfferDetails';
import { RowFacts } from './RowFacts';
import { VerdictButtons } from './VerdictButtons';
import { VerdictNote } from './VerdictNote';
import { focusQueueList, openRow } from './steps';
import { useQueue } from './store';

/** Why the project has it. */
function reasonText(row: QueueRow): string {
  const { direct, via, name } = row;
  const others = via?.filter((each) => each !== name) ?? [];
  const scope = { production: 'For production', development: 'For development', unknown: 'Scope unknown' }[
    scopeOf(row)
  ];
  const brought = others.length > 0 && `${direct ? 'also ' : ''}via ${listedFew(others)}`;
  return [scope, direct ? 'direct' : direct === false && !brought && 'transitive', brought].filter(Boolean).join(' · ');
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

/** One row, or the rows that are decided together. */
export function UpgradeDetails({ rows }: { rows: Bundle<QueueRow> }) {
  const [row, ...others] = rows;
  const { unknownSources = [] } = row;
  useHurry(rows);
  const facts = [
    versionsText(row),
    isMajor(row) && 'major',
    row.offer && tiersText(row.offer),
    row.comparedWith && `compared with ${row.comparedWith}`,
    row.family && `a build of ${row.family}`,
    ageText(row),
    row.ecosystem,
  ];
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
        <p className="muted">{visible(facts.filter(Boolean).join(' · '))}</p>
        <p className="muted">{visible(`${reasonText(row)} · ${row.lockfiles.join(', ')}`)}</p>
        {others.length > 0 && (
          <p>With {visible(listed(others.map((each) => `${each.name} ${versionsText(each)}`)))}.</p>
        )}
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
        {others.length > 0 ? <VerdictButtons count={rows.length} /> : <VerdictButtons row={row} />}
      </div>
      <VerdictNote draft={row.draft} />
      <GivenVerdicts row={row} />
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
      <TakeCommand rows={rows} />
      <RowFacts rows={rows} onOpen={openQueuePlace} />
    </section>
  );
}
