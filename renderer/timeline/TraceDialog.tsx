import { useState } from 'react';
import { type TraceSubject, type TracedRelease, arrivalText } from '../../app/model/timeline';
import { plural, visible } from '../../app/model/wording';
import { useErrand } from '../comparison/use-errand';
import { Banner } from '../controls/Banner';
import { ModalDialog } from '../controls/ModalDialog';
import { showError } from '../shell/notices';
import { PrereleaseBox, ReleaseFacts } from './ReleaseFacts';
import { openArrival } from './narrow';
import { type TraceQuestion, closeTimelineDialog, useTimeline } from './store';

function Arrivals({ label, arrivals, subject }: { label: string; arrivals: TracedRelease[]; subject: TraceSubject }) {
  return (
    <ol className="arrivals" aria-label={label}>
      {arrivals.map((arrival) => (
        <li key={arrival.version}>
          <strong>{visible(arrivalText(arrival))}</strong>
          <ReleaseFacts {...arrival} />
          <button className="button" onClick={() => openArrival(arrival, subject).catch(showError)}>
            Compare {visible(arrival.since)} → {visible(arrival.version)}
          </button>
        </li>
      ))}
    </ol>
  );
}

export function TraceDialog({ subject, about }: TraceQuestion) {
  const prereleases = useTimeline((state) => state.prereleases);
  const [everyRelease, setEveryRelease] = useState(false);
  const answer = useErrand('traceChange', { subject, prereleases, everyRelease });
  const trace = answer?.value;
  return (
    <ModalDialog label="Which release?" className="trace-dialog" onClose={closeTimelineDialog}>
      <h2>Which release?</h2>
      <p className="muted">{visible(about)}</p>
      {!answer && <p role="status">Looking through the releases…</p>}
      {answer?.error !== undefined && <Banner warning>{visible(answer.error)}</Banner>}
      {trace && <Arrivals label="Releases" arrivals={trace.arrivals} subject={subject} />}
      {trace && trace.backports.length > 0 && (
        <>
          <h3 className="muted">Backports, which did not lead to the new version</h3>
          <Arrivals label="Backports" arrivals={trace.backports} subject={subject} />
        </>
      )}
      {trace && trace.unchecked > 0 && (
        <p className="muted">
          {plural(trace.unchecked, 'release was', 'releases were')} not fetched. The change may also have come and gone
          there.{' '}
          <button className="insight-action" onClick={() => setEveryRelease(true)}>
            Look at every release
          </button>
        </p>
      )}
      <div className="actions">
        <PrereleaseBox leftOut={trace?.prereleasesLeftOut ?? 0} />
        <span className="spacer" />
        <button className="button" onClick={closeTimelineDialog}>
          {answer ? 'Close' : 'Cancel'}
        </button>
      </div>
    </ModalDialog>
  );
}
