import './purpose.css';
import {
  ADVISORY_STATUSES,
  type Advisory,
  type FixPlace,
  NAMESAKE_NOTE,
  basisText,
  fixReachText,
  fixText,
  gradeText,
  withReach,
} from '../../app/model/advisories';
import { didNotEnd } from '../../app/model/checks';
import { formatCount, visible } from '../../app/model/wording';
import { runCommand } from '../commands/registry';
import { PathText } from '../controls/PathText';
import { InsightSection } from '../insights/InsightSection';
import { openPlace } from '../insights/PlaceLink';
import { Rows } from '../insights/Rows';
import { useProject } from '../project/store';
import { changeSettings, useSettings } from '../settings/store';
import { tryAgain, usePurpose } from './store';

export const WHAT_IS_SENT =
  'Tare sends OSV the names and versions of packages that came from a public registry. For any other package it downloads OSV’s database, and sends no name.';

function Fix({ place, isFirst }: { place: FixPlace; isFirst: boolean }) {
  return (
    <p className="advisory-fix">
      <button className="insight-action" onClick={() => void openPlace(place)}>
        {isFirst ? 'Most likely fixed in' : 'Or in'} {place.symbol !== null && <code>{visible(place.symbol)}</code>}
        <PathText path={`${place.path}:${place.line}`} />
      </button>
      {isFirst && <span className="insight-remark">{visible(basisText(place))}</span>}
      {place.reached !== null && (
        <span className={place.reached ? 'advisory-reached' : 'insight-remark'}>{visible(fixReachText(place))}</span>
      )}
    </p>
  );
}

const TONES = { introduced: 'high', fixed: 'added', open: 'medium' };

function AdvisoryRow({ advisory }: { advisory: Advisory }) {
  const impact = useProject((state) => state.found?.impact);
  const { status, id, aliases, summary, places } = advisory;
  const facts = [gradeText(advisory), id, ...aliases.slice(0, 2), fixText(advisory)];
  return (
    <>
      <span className={`insight-tag ${TONES[status]}`}>{status}</span>
      <div className="insight-text advisory">
        <p className="selectable">{visible(summary || id)}</p>
        <p className="insight-remark selectable">{visible(facts.filter(Boolean).join(' · '))}</p>
        {withReach(places, impact).map((place, at) => (
          <Fix key={at} place={place} isFirst={at === 0} />
        ))}
      </div>
    </>
  );
}

/** It stands right below the question that asks for it. */
export function AdvisoryConsent() {
  const { advisories: isAgreed, advisoriesFrom } = useSettings();
  const isAsking = usePurpose((state) => state.isAsking);
  if (isAgreed || !isAsking) return null;
  return (
    <InsightSection title="Advisories" summary="Not checked">
      <p>
        {advisoriesFrom === '' ? WHAT_IS_SENT : 'Tare reads them from the source in your settings, and sends no name.'}{' '}
        Once you agree, it does so for every comparison and queue, and on the command line.
      </p>
      <div className="actions">
        <button className="button primary" onClick={() => changeSettings({ advisories: true })}>
          Look advisories up
        </button>
        <button className="button" onClick={() => runCommand('settings')}>
          Use a mirror or a folder…
        </button>
        <button className="button quiet" onClick={() => usePurpose.setState({ isAsking: false })}>
          Not now
        </button>
      </div>
    </InsightSection>
  );
}

/** Where the look-up ended and found none, the last line of the Overview says so. */
export function AdvisoriesSection() {
  const isAgreed = useSettings((settings) => settings.advisories);
  const { lookedUp, isAsking } = usePurpose();
  if (!isAgreed) return null;
  const advisories = lookedUp?.advisories ?? [];
  const hasGap = lookedUp && didNotEnd(lookedUp.check);
  if (advisories.length === 0 && !hasGap && !isAsking) return null;
  const counts = ADVISORY_STATUSES.flatMap((status) => {
    const count = advisories.filter((each) => each.status === status).length;
    return count > 0 ? `${formatCount(count)} ${status}` : [];
  });
  const none = !lookedUp ? 'Looking them up…' : lookedUp.advisories ? 'None was found' : 'Not checked';
  const remarks = [advisories.some(({ byNameAlone }) => byNameAlone) && NAMESAKE_NOTE, lookedUp?.check.reason];
  return (
    <InsightSection title="Advisories" summary={counts.join(' · ') || none}>
      <Rows items={advisories} first={4} label="Advisories">
        {(advisory) => <AdvisoryRow advisory={advisory} />}
      </Rows>
      {remarks.some(Boolean) && (
        <p className={hasGap ? 'problem' : 'insight-remark'}>
          {visible(remarks.filter(Boolean).join(' '))}{' '}
          {hasGap && (
            <button className="insight-action" onClick={tryAgain}>
              Try again
            </button>
          )}
        </p>
      )}
    </InsightSection>
  );
}
