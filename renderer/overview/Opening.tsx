import { useEffect, useState } from 'react';
import { advisoriesSentence, malwareFindings } from '../../app/model/advisories';
import { impactSentence } from '../../app/model/project';
import { formatCount, plural, visible } from '../../app/model/wording';
import { openModel } from '../comparison/model';
import { useQuery } from '../comparison/use-query';
import { useProject } from '../project/store';
import { usePurpose } from '../purpose/store';

const POLL_MS = 250;

function AnalysisProgress() {
  const [progress, setProgress] = useState<{ done: number; total: number } | null>(null);
  useEffect(() => {
    const model = openModel();
    const timer = setInterval(() => model.ask('analysisProgress', {}).then(setProgress, () => {}), POLL_MS);
    return () => clearInterval(timer);
  }, []);
  // A stored analysis is there before the first answer, and so nothing flashes.
  if (!progress) return null;
  const { done, total } = progress;
  return (
    <>
      <p className="muted">
        {done < total
          ? `Reading the changes: ${formatCount(done)} of ${plural(total, 'file')}`
          : 'Following imports and comparing the API'}
      </p>
      <progress aria-label="Files read" value={done} max={total} />
    </>
  );
}

/** The answer in a few sentences, or how far the analysis has come. */
export function Opening() {
  const advisories = usePurpose((state) => state.lookedUp?.advisories ?? null);
  const answer = useQuery('opening', { known: malwareFindings(advisories) });
  const impact = useProject((state) => state.found?.impact);
  return (
    <section className="opening selectable" aria-label="Summary" aria-busy={!answer}>
      {answer ? answer.value?.map((sentence) => <p key={sentence}>{visible(sentence)}</p>) : <AnalysisProgress />}
      {answer && advisories?.[0] && <p>{advisoriesSentence(advisories)}</p>}
      {answer && impact && <p>{visible(impactSentence(impact))}</p>}
    </section>
  );
}
