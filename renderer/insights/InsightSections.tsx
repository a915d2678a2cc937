import './insights.css';
import { visible } from '../../app/model/wording';
import { useQuery } from '../comparison/use-query';
import { Banner } from '../controls/Banner';
import { ApiSection } from './ApiSection';
import { BinariesSection } from './BinariesSection';
import { FindingsSection } from './FindingsSection';
import { ManifestSection } from './ManifestSection';
import { InsightSection } from './InsightSection';
import { ReleaseNotesSection } from './ReleaseNotesSection';

/** Is anything odd, could it break me, and what does the manifest say? */
export function InsightSections() {
  const answer = useQuery('insights', {});
  if (answer?.error !== undefined)
    return <Banner warning>The checks could not be made: {visible(answer.error)}</Banner>;
  const insights = answer?.value;
  return (
    <div className="insights" aria-busy={!insights}>
      {insights ? (
        <>
          <FindingsSection {...insights} />
          <ApiSection {...insights} />
          <ReleaseNotesSection {...insights} />
          <BinariesSection {...insights} />
          <ManifestSection {...insights} />
        </>
      ) : (
        ['Runs or ships', 'Could break you', 'Manifest and dependencies'].map((title) => (
          <InsightSection key={title} title={title} summary="Reading…">
            {null}
          </InsightSection>
        ))
      )}
    </div>
  );
}
