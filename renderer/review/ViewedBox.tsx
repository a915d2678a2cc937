import { useComparison } from '../comparison/store';
import { markViewed, useReview } from './store';

export function ViewedBox({ file }: { file: number }) {
  const viewed = useReview((state) => state.viewed.has(file));
  const isChanged = useComparison((state) => file < (state.fileCount ?? 0));
  if (!isChanged) return null;
  return (
    <label className="viewed-box" title="Mark as viewed and go on (V)">
      <input type="checkbox" checked={viewed} onChange={() => markViewed([file], !viewed)} />
      Viewed
    </label>
  );
}
