import { type MouseEvent, useEffect, useState } from 'react';
import { LEVELS } from '../../app/model/insights';
import { runningLines } from '../../app/model/roles';
import { type Timeline, type TimelineStep, downloadText, isLongDownload } from '../../app/model/timeline';
import { formatCount, plural, title, visible } from '../../app/model/wording';
import { on } from '../bridge';
import { useComparison } from '../comparison/store';
import { useErrand } from '../comparison/use-errand';
import { Banner } from '../controls/Banner';
import { ModalDialog } from '../controls/ModalDialog';
import { PrereleaseBox, ReleaseFacts } from './ReleaseFacts';
import { narrowTo } from './narrow';
import { closeTimelineDialog, useTimeline } from './store';

let walks = 0;

function Figures({ step: { figures, error } }: { step: TimelineStep }) {
  if (!figures)
    return (
      <span className="step-failure truncate" title={visible(error!)}>
        Could not be read: {visible(error!)}
      </span>
    );
  const { totals, breaking, findings, degraded } = figures;
  const level = LEVELS.find((each) => findings.some((finding) => finding.level === each));
  const unread = degraded.filter(({ path }) => path !== null);
  return (
    <>
      <span title={plural(totals.files, 'changed file')}>
        {formatCount(runningLines(totals.roles))}
        <span className="muted"> running {runningLines(totals.roles) === 1 ? 'line' : 'lines'}</span>
      </span>
      <span className="insight-tag high">{breaking > 0 && `${formatCount(breaking)} breaking`}</span>
      <span className={`insight-tag ${level}`} title={visible(findings.map(({ message }) => message).join(' '))}>
        {level ? plural(findings.length, 'finding') : unread.length > 0 && `${formatCount(unread.length)} not checked`}
      </span>
    </>
  );
}

function Steps({ timeline, prereleases }: { timeline: Timeline; prereleases: boolean }) {
  const start = useComparison((state) => state.sides!.old.origin!.version);
  const [walk, setWalk] = useState(() => (isLongDownload(timeline) ? null : ++walks));
  const [steps, setSteps] = useState<ReadonlyMap<string, TimelineStep>>(new Map());
  const [ticked, setTicked] = useState<readonly number[]>([]);
  useEffect(
    () =>
      on(
        'timelineStep',
        ({ walk: own, step }) => own === walk && setSteps((all) => new Map(all).set(step.version, step)),
      ),
    [walk],
  );
  const ended = useErrand('walkTimeline', walk === null ? null : { prereleases, walk });

  const { releases } = timeline;
  const stepAt = (at: number) => steps.get(releases[at]!.version);
  const madeFrom = (at: number) =>
    releases.slice(0, at).findLast(({ backport }) => !backport || releases[at]!.backport);
  const spanOf = (first: number, last: number) => ({
    old: stepAt(first)?.since ?? madeFrom(first)?.version ?? start,
    new: releases[last]!.version,
  });
  const open = (first: number, last: number) =>
    narrowTo(spanOf(first, last), { old: stepAt(first)?.files.old, new: stepAt(last)?.files.new });
  const [first, last] = [Math.min(...ticked), Math.max(...ticked)];
  const span = ticked.length > 0 ? spanOf(first, last) : null;
  const tick = (at: number) => setTicked(ticked.includes(at) ? ticked.filter((each) => each !== at) : [...ticked, at]);
  const choose = (at: number, { shiftKey }: MouseEvent) => (shiftKey ? tick(at) : open(at, at));
  const isWalking = walk !== null && !ended;
  return (
    <>
      {timeline.offline !== null && (
        <Banner>Only the releases in the cache are listed: {visible(timeline.offline)}.</Banner>
      )}
      {timeline.advisoriesGap && <Banner warning>{visible(timeline.advisoriesGap)}</Banner>}
      {ended?.error !== undefined && <Banner warning>{visible(ended.error)}</Banner>}
      <ol className="steps" aria-label="Releases" aria-busy={isWalking}>
        {releases.map((release, at) => {
          const step = steps.get(release.version);
          return (
            <li key={release.version} className={at >= first && at <= last ? 'in-span' : undefined}>
              <input
                type="checkbox"
                aria-label={`End a span at ${visible(release.version)}`}
                checked={ticked.includes(at)}
                onChange={() => tick(at)}
              />
              <button onClick={(event) => choose(at, event)}>
                <strong className="truncate">{visible(release.version)}</strong>
                <ReleaseFacts {...(step ?? release)} fixes={release.fixes} />
                {step && <Figures step={step} />}
              </button>
            </li>
          );
        })}
      </ol>
      <div className="actions">
        {isWalking && (
          <>
            <progress aria-label="Releases compared" value={steps.size} max={releases.length} />
            <button className="button" onClick={() => setWalk(null)}>
              Cancel
            </button>
          </>
        )}
        {walk === null && (
          <button className="button primary" onClick={() => setWalk(++walks)}>
            {steps.size === 0 && timeline.download.releases > 0 ? `Download ${downloadText(timeline)}` : 'Go on'}
          </button>
        )}
        <PrereleaseBox leftOut={timeline.prereleasesLeftOut} />
        <span className="spacer" />
        {span && (
          <button className="button primary" onClick={() => open(first, last)}>
            Compare {visible(span.old)} → {visible(span.new)}
          </button>
        )}
        <button className="button" onClick={closeTimelineDialog}>
          Close
        </button>
      </div>
    </>
  );
}

export function TimelineDialog() {
  const sides = useComparison((state) => state.sides!);
  const prereleases = useTimeline((state) => state.prereleases);
  const listed = useErrand('timeline', { prereleases });
  return (
    <ModalDialog label="Releases in between" className="timeline-dialog" onClose={closeTimelineDialog}>
      <h2>{visible(title(sides))}, release by release</h2>
      {listed?.error === undefined ? (
        <p className="muted">
          {listed ? 'Choose a release to see only what it changed, or tick two for a span.' : 'Asking the registry…'}
        </p>
      ) : (
        <Banner warning>{visible(listed.error)}</Banner>
      )}
      {listed?.value && <Steps timeline={listed.value} prereleases={prereleases} />}
    </ModalDialog>
  );
}
