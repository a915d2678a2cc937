import './review.css';
import { Check, X } from 'lucide-react';
import { useState } from 'react';
import { formatCount } from '../../app/model/wording';
import { useCommand } from '../commands/registry';
import { showFile } from '../comparison/navigation';
import { useReading } from '../comparison/position';
import { useComparison } from '../comparison/store';
import { useListing } from '../tree/listed-files';
import { NoteDialog } from './NoteDialog';
import { VerdictDialog } from './VerdictDialog';
import { markViewed, useReview } from './store';
import { nextUnviewed } from '../tree/reading-order';

function showNextUnviewed(): void {
  const next = nextUnviewed(useListing.getState(), useReview.getState().viewed, useReading.getState().selected);
  if (next) showFile(next.id);
}

function toggleViewed(): void {
  const file = useReading.getState().selected;
  if (file === null) return;
  const viewed = !useReview.getState().viewed.has(file);
  void markViewed([file], viewed);
  if (viewed) showNextUnviewed();
}

/** Progress and the verdict, and the commands that change them. */
export function ReviewBar() {
  const { loaded, viewed, verdict, writing } = useReview();
  const { toRead, folded } = useListing();
  const done = toRead.filter(({ id }) => viewed.has(id)).length;
  const isCompared = useComparison((state) => state.totals !== null);
  const showsFile = useReading((state) => state.selected !== null && state.view !== 'overview');
  const [isJudging, setJudging] = useState(false);

  useCommand('toggleViewed', toggleViewed, showsFile);
  useCommand('nextUnviewed', showNextUnviewed);
  useCommand('giveVerdict', () => setJudging(true), isCompared);

  const Icon = verdict?.decision === 'approved' ? Check : X;
  return (
    <>
      {loaded && toRead.length + folded > 0 && (
        <p className="review-progress muted" role="status" aria-label="Files viewed">
          <progress aria-hidden value={done} max={toRead.length} />
          {formatCount(done)}/{formatCount(toRead.length)} viewed{folded > 0 && `, ${formatCount(folded)} folded`}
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
      {isJudging && <VerdictDialog viewed={done} onClose={() => setJudging(false)} />}
      {writing && <NoteDialog {...writing} />}
    </>
  );
}
