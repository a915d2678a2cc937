// What the pane says on the tab of what is available, beyond what it says of any row.
import { ClipboardCopy } from 'lucide-react';
import { useEffect } from 'react';
import { installCommand } from '../../app/model/install-commands';
import {
  OFFER_LANE_SENTENCES,
  OFFER_LANE_TITLES,
  type OfferLane,
  type Survey,
  exposureRemark,
  exposureText,
  exposureTitle,
  inRangeAmong,
  isCandidate,
  neededDoubtText,
  remedyText,
  withNeeds,
} from '../../app/model/offers';
import { type QueueRow, isWaiting, versionsText } from '../../app/model/upgrades';
import { listed, plural, visible } from '../../app/model/wording';
import { call } from '../bridge';
import { useCommand } from '../commands/registry';
import { showError, showNotice } from '../shell/notices';
import { EXPOSED_TITLE } from './listing';
import { focusQueueList } from './steps';
import { useQueue } from './store';

/** A key that is held passes over many rows, and none of those is wanted. */
const LINGER_MS = 300;

/** Candidates are compared last, so those that the user stays on are asked for at once. */
export function useHurry(rows: QueueRow[]): void {
  const ids = JSON.stringify(rows.flatMap((row) => (row.offer && isWaiting(row) ? row.id : [])));
  useEffect(() => {
    const queue = useQueue.getState().id;
    // It fails only for a queue that was closed meanwhile.
    const hurry = (row: number) => void call('hurryRow', { queue, row }).catch(() => {});
    const timer = setTimeout(() => (JSON.parse(ids) as number[]).forEach(hurry), LINGER_MS);
    return () => clearTimeout(timer);
  }, [ids]);
}

/** The command that takes these rows. It draws nothing for the rows of a branch. */
export function TakeCommand({ rows, title = 'To take it' }: { rows: QueueRow[]; title?: string }) {
  const all = useQueue(({ queue }) => queue?.rows);
  const chosen = rows.filter(isCandidate);
  const taken = withNeeds(chosen, all?.filter(isCandidate) ?? []);
  const needed = taken.filter((row) => !chosen.includes(row));
  async function copy(): Promise<void> {
    focusQueueList();
    await call('copyInstallCommand', { queue: useQueue.getState().id, rows: chosen.map(({ id }) => id) });
    showNotice({ kind: 'info', message: `Copied the command for ${plural(taken.length, 'package')}.` });
  }
  useCommand('copyInstallCommand', copy, taken.length > 0);
  if (taken.length === 0) return null;
  return (
    <section aria-label="Command">
      <h3>{title}</h3>
      {needed.length > 0 && (
        <p>
          It also needs {visible(listed(needed.map((row) => `${row.name} ${versionsText(row)}`)))}.{' '}
          {visible(neededDoubtText(needed))}
        </p>
      )}
      <div className="queue-command">
        <pre>{installCommand(taken)}</pre>
        <button className="button" onClick={() => copy().catch(showError)}>
          <ClipboardCopy aria-hidden />
          Copy
          <kbd aria-hidden>Y</kbd>
        </button>
      </div>
    </section>
  );
}

export function OfferLaneDetails({ lane, rows }: { lane: OfferLane; rows: QueueRow[] }) {
  const all = useQueue(({ queue }) => queue!.rows);
  const inRange = inRangeAmong(rows.filter(isCandidate), all.filter(isCandidate));
  return (
    <section className="queue-details selectable" aria-label="Selected lane">
      <header>
        <h2>{OFFER_LANE_TITLES[lane]}</h2>
      </header>
      <p>{OFFER_LANE_SENTENCES[lane]}</p>
      {lane === 'free' && <TakeCommand rows={inRange} title="To take those that are in range" />}
    </section>
  );
}

export function ExposureDetails({ survey }: { survey: Survey }) {
  return (
    <section className="queue-details selectable" aria-label={EXPOSED_TITLE}>
      <header>
        <h2>{EXPOSED_TITLE}</h2>
        <p className="muted">{visible(`In the packages that are locked today. ${exposureRemark(survey)}`)}</p>
      </header>
      {survey.exposed?.map((pkg) => (
        <section key={`${pkg.lockfile} ${pkg.name} ${pkg.version}`}>
          <h3>{visible(exposureTitle(pkg))}</h3>
          <ul className="queue-findings">
            {pkg.advisories.map((each) => (
              <li key={each.id}>
                {visible(exposureText(each))}
                <p className="muted">{visible(remedyText(each))}</p>
              </li>
            ))}
          </ul>
        </section>
      ))}
    </section>
  );
}
