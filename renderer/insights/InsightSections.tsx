import './insights.css';
import { malwareFindings } from '../../app/model/advisories';
import { visible } from '../../app/model/wording';
import { useQuery } from '../comparison/use-query';
import { Banner } from '../controls/Banner';
import { useFolds } from '../folds/store';
import { NextQuestions } from '../overview/NextQuestions';
import { Opening } from '../overview/Opening';
import { RestSection } from '../overview/RestSection';
import { RunningSection } from '../overview/RunningSection';
import { YourCodeSection } from '../project/YourCodeSection';
import { AdvisoriesSection, AdvisoryConsent } from '../purpose/AdvisoriesSection';
import { WrappedSection } from '../purpose/WrappedSection';
import { usePurpose, usePurposeSearch } from '../purpose/store';
import { RepositorySection } from '../repository/RepositorySection';
import { ApiSection } from './ApiSection';
import { BinariesSection } from './BinariesSection';
import { CheckedSection } from './CheckedSection';
import { FindingsSection } from './FindingsSection';
import { ManifestSection } from './ManifestSection';
import { ReleaseNotesSection } from './ReleaseNotesSection';

/** The answer. Each section comes when its part of the analysis does, and one with nothing to say takes no room. */
export function InsightSections() {
  const findings = useQuery('findings', {})?.value;
  const contents = useQuery('contents', {})?.value;
  const summary = useFolds((state) => state.summary);
  const answer = useQuery('insights', {});
  const apiCounts = useQuery('apiRows', { changes: 0, additions: 0 })?.value?.counts;
  const { lookedUp, notes } = usePurpose();
  usePurposeSearch(answer?.value !== undefined);
  if (answer?.error !== undefined)
    return <Banner warning>The checks could not be made: {visible(answer.error)}</Banner>;
  const releaseNotes = contents?.releaseNotes ?? notes?.releaseNotes ?? null;
  const malware = malwareFindings(lookedUp?.advisories ?? null);
  const insights = answer?.value && { ...answer.value, releaseNotes, findings: [...malware, ...answer.value.findings] };
  const hasApiRows = Object.values(apiCounts ?? {}).some((count) => count > 0);
  const hasPrograms = contents?.binaries.some(({ format }) => format !== null);
  return (
    <div className="insights" aria-busy={!insights}>
      <Opening />
      <NextQuestions />
      <AdvisoryConsent />
      <RepositorySection />
      {findings && <FindingsSection findings={[...malware, ...findings.findings]} />}
      <AdvisoriesSection />
      {insights && <YourCodeSection />}
      {insights && hasApiRows && <ApiSection {...insights} />}
      {contents && <ReleaseNotesSection {...contents} releaseNotes={releaseNotes} />}
      <WrappedSection />
      {summary && <RunningSection summary={summary} />}
      {contents && hasPrograms && <BinariesSection {...contents} />}
      {contents && <ManifestSection {...contents} />}
      {summary && <RestSection summary={summary} />}
      {contents && !hasPrograms && <BinariesSection {...contents} />}
      {insights && apiCounts && <CheckedSection insights={insights} hasApiRows={hasApiRows} />}
    </div>
  );
}
