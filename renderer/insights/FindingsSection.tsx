import { type Finding, type Insights, LEVELS, placesOf } from '../../app/model/insights';
import { formatCount, plural, visible } from '../../app/model/wording';
import { WhichRelease } from '../timeline/WhichRelease';
import { PlaceLink } from './PlaceLink';
import { Rows } from './Rows';
import { Aside, InsightSection } from './InsightSection';

function OtherPlaces({ finding }: { finding: Finding }) {
  const others = placesOf(finding).slice(1);
  if (others.length === 0) return null;
  const label = `Other places of: ${visible(finding.message)}`;
  return (
    <Aside summary={plural(others.length, 'more place')} id={label}>
      <Rows items={others} first={8} label={label}>
        {(place) => <PlaceLink place={place} />}
      </Rows>
    </Aside>
  );
}

export function FindingsSection({ findings }: Pick<Insights, 'findings'>) {
  if (findings.length === 0) return null;
  const counts = LEVELS.map((level) => [level, findings.filter((each) => each.level === level).length] as const);
  const summary = counts.filter(([, count]) => count > 0).map(([level, count]) => `${formatCount(count)} ${level}`);
  return (
    <InsightSection title="Findings" summary={summary.join(' · ')}>
      <Rows items={findings} first={5} label="Findings">
        {(finding) => (
          <div className="finding-row">
            <span className={`insight-tag ${finding.level}`}>{finding.level}</span>
            <div className="insight-text">
              <span>{visible(finding.message)}</span>
              <WhichRelease
                subject={{ kind: 'finding', rule: finding.rule, path: finding.path, message: finding.message }}
                about={finding.message}
              />
              {finding.advice && <span className="insight-remark">{finding.advice}</span>}
            </div>
            <PlaceLink place={finding} />
            <OtherPlaces finding={finding} />
          </div>
        )}
      </Rows>
    </InsightSection>
  );
}
