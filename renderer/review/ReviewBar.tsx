import './review.css';
import { Check, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { formatCount } from '../../app/model/wording';
import { useCommand } from '../commands/registry';
import { showFile, useNavigation } from '../comparison/navigation';
import { useComparison } from '../comparison/store';
import { useListing } from '../tree/listed-files';
import { NoteSheet } from './NoteSheet';
import { VerdictSheet } from './VerdictSheet';
import { loadReview, markViewed, useReview } from './store';

/** Goes round to the top, so that no file is left behind. */
function showNextUnviewed(): void {
  const { listed } = useListing.getState();
  const { viewed } = useReview.getState();
  const after = listed.findIndex((file) => file.id === useNavigation.getState().selected) + 1;
  const changedCount = useComparison.getState().fileCount ?? 0;
  const next = [...listed.slice(after), ...listed.slice(0, after)].find(
    ({ id }) => id < changedCount && !viewed.has(id),
  );
  if (next) showFile(next.id);
}

function toggleViewed(): void {
  const file = useNavigation.getState().selected!;
  const viewed = !useReview.getState().viewed.has(file);
  void markViewed([file], viewed);
  if (viewed) showNextUnviewed();
}

/** Progress and the verdict, and the commands that change them. */
export function ReviewBar() {
  const { loaded, viewed, verdict, writing } = useReview();
  const fileCount = useComparison((state) => state.fileCount ?? 0);
  const isCompared = useComparison((state) => state.totals !== null);
  const showsFile = useNavigation((state) => state.selected !== null && state.view !== 'overview');
  const [isJudging, setJudging] = useState(false);
  const [draft, setDraft] = useState<string | null>(null);

  useEffect(() => void (isCompared && loadReview()), [isCompared]);
  useCommand('toggleViewed', toggleViewed, showsFile);
  useCommand('nextUnviewed', showNextUnviewed);
  useCommand('giveVerdict', () => setJudging(true), isCompared);

  const Icon = verdict?.decision === 'approved' ? Check : X;
  return (
    <>
      {loaded && fileCount > 0 && (
        <p className="review-progress muted" role="status" aria-label="Files viewed">
          <progress aria-hidden value={viewed.size} max={fileCount} />
          {formatCount(viewed.size)}/{formatCount(fileCount)} viewed
        </p>
      )}
      <button
        className={`button verdict ${verdict?.decision ?? ''}`}
        title="Verdict and notes (R)"
        disabled={!isCompared}
        onClick={() => setJudging(true)}
      >
        {verdict && <Icon aria-hidden />}
        {verdict ? (verdict.decision === 'approved' ? 'Approved' : 'Rejected') : 'Verdict…'}
      </button>
      {isJudging && <VerdictSheet draft={draft} onDraft={setDraft} onClose={() => setJudging(false)} />}
      {writing && <NoteSheet {...writing} />}
    </>
  );
}
