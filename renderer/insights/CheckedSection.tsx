import { lookUpText } from '../../app/model/advisories';
import { unreadSentences } from '../../app/model/api-wording';
import type { Insights } from '../../app/model/insights';
import { plural, visible } from '../../app/model/wording';
import { usePurpose } from '../purpose/store';
import { Aside } from './InsightSection';
import { PlaceLink } from './PlaceLink';
import { Rows } from './Rows';

/** The last line: the sections that had nothing to say, and what could not be checked. */
export function CheckedSection({ insights, hasApiRows }: { insights: Insights; hasApiRows: boolean }) {
  const { findings, checked, degraded, apiCompared, apiNotes, apiUnread, releaseNotes, dependencies, manifest } =
    insights;
  const skipped = degraded.filter(({ stage }) => stage !== 'api' || !hasApiRows);
  const unchanged = manifest.filter(({ changed }) => !changed);
  const lookedUp = usePurpose((state) => state.lookedUp);
  const silent = [
    findings.length === 0 && 'no findings',
    !hasApiRows &&
      (apiCompared ? `no API change${apiUnread.length > 0 ? ' in what was read' : ''}` : 'API not compared'),
    !releaseNotes && 'no release notes',
    dependencies.length === 0 && (manifest.length > 1 ? 'same dependencies' : 'no manifest'),
    lookedUp?.advisories?.length === 0 && 'no advisories',
    lookedUp?.advisories === null && 'advisories not checked',
    skipped.length > 0 && `${plural(skipped.length, 'check')} not made`,
  ].filter(Boolean);
  return (
    <Aside summary={silent.length > 0 ? `What was checked: ${silent.join(', ')}` : 'What was checked'}>
      <p>Tare read the files and ran nothing. It looked for:</p>
      <ul className="insight-notes">
        {checked.map((each) => (
          <li key={each}>{each}</li>
        ))}
      </ul>
      {lookedUp && <p>{visible(lookUpText(lookedUp))}</p>}
      {!hasApiRows && <p>{visible([...apiNotes, ...unreadSentences(apiUnread)].join(' '))}</p>}
      <Rows items={unchanged} first={20} label="Unchanged in the manifest">
        {(fact) => (
          <>
            <span className="insight-field">{fact.field}</span>
            <span className="insight-text">{visible(fact.text)}</span>
            <PlaceLink place={fact} />
          </>
        )}
      </Rows>
      <Rows items={skipped} first={8} label="Checks not made">
        {({ path, reason }) => (
          <>
            <span className="insight-tag">not checked</span>
            <span className="insight-text">{visible(reason)}</span>
            <PlaceLink place={{ side: 'new', path, line: null }} />
          </>
        )}
      </Rows>
    </Aside>
  );
}
