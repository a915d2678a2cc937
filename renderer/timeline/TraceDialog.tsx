import { useState } from 'react';
import { arrivalText } from '../../app/model/timeline';
import { plural, visible } from '../../app/model/wording';
import { useErrand } from '../comparison/use-errand';
import { Banner } from '../controls/Banner';
import { ModalDialog } from '../controls/ModalDialog';
import { PrereleaseBox, ReleaseFacts } from './ReleaseFacts';
import { narrowTo } from './narrow';
import { type TraceQuestion, closeTimelineDialog, useTimeline } from './store';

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
      {trace && (
        <ol className="arrivals" aria-label="Releases">
          {trace.arrivals.map((arrival) => (
            <li key={arrival.version}>
              <strong>{visible(arrivalText(arrival))}</strong>
              <ReleaseFacts {...arrival} />
              <button className="button" onClick={() => narrowTo({ old: arrival.since, new: arrival.version })}>
                Compare {visible(arrival.since)} → {visible(arrival.version)}
              </button>
            </li>
          ))}
        </ol>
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
