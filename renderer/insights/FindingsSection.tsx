import { type Insights, LEVELS } from '../../app/model/insights';
import { formatCount, visible } from '../../app/model/wording';
import { PlaceLink } from './PlaceLink';
import { Rows } from './Rows';
import { InsightSection } from './InsightSection';

export function FindingsSection({ findings }: Pick<Insights, 'findings'>) {
  if (findings.length === 0) return null;
  const counts = LEVELS.map((level) => [level, findings.filter((each) => each.level === level).length] as const);
  const summary = counts.filter(([, count]) => count > 0).map(([level, count]) => `${formatCount(count)} ${level}`);
  return (
    <InsightSection title="Findings" summary={summary.join(' · ')}>
      <Rows items={findings} first={5} label="Findings">
        {(finding) => (
          <>
            <span className={`insight-tag ${finding.level}`}>{finding.level}</span>
            <span className="insight-text">{visible(finding.message)}</span>
            <PlaceLink place={finding} />
          </>
        )}
      </Rows>
    </InsightSection>
  );
}
