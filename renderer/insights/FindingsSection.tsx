import { type Insights, LEVELS } from '../../app/model/insights';
import { formatCount, plural, visible } from '../../app/model/wording';
import { PlaceLink } from './PlaceLink';
import { Rows } from './Rows';
import { Aside, InsightSection } from './InsightSection';

export function FindingsSection({ findings, checked, degraded }: Insights) {
  const skipped = degraded.filter(({ stage }) => stage === 'findings');
  const counts = LEVELS.map((level) => [level, findings.filter((each) => each.level === level).length] as const);
  const summary = counts.filter(([, count]) => count > 0).map(([level, count]) => `${formatCount(count)} ${level}`);
  return (
    <InsightSection title="Runs or ships" summary={summary.join(' · ') || 'Nothing new was found'}>
      <Rows items={findings} first={8} label="Findings">
        {(finding) => (
          <>
            <span className={`insight-tag ${finding.level}`}>{finding.level}</span>
            <span className="insight-text">{visible(finding.message)}</span>
            <PlaceLink place={finding} />
          </>
        )}
      </Rows>
      <Aside
        summary={
          skipped.length > 0
            ? `What was checked, and ${plural(skipped.length, 'check')} that could not be made`
            : 'What was checked'
        }
      >
        <p>Tare read the files and ran nothing. It looked for:</p>
        <ul className="insight-notes">
          {checked.map((each) => (
            <li key={each}>{each}</li>
          ))}
        </ul>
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
    </InsightSection>
  );
}
