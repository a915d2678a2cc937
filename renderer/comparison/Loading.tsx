import { formatBytes, formatCount, visible } from '../../app/model/wording';
import { useComparison } from './store';
import { leaveComparison } from '../shell/screens';

export function Loading() {
  const progress = useComparison((state) => state.progress);
  const running = Object.values(progress).filter(({ done, total }) => done !== total);
  return (
    <div className="message loading">
      {running.map(({ label, unit, done, total }) => {
        const format = unit === 'bytes' ? formatBytes : formatCount;
        return (
          <label key={label}>
            <span className="truncate">{visible(label)}</span>
            <span className="muted">
              {total === null ? done > 0 && format(done) : `${format(done)} of ${format(total)}`}
            </span>
            <progress value={total === null ? undefined : done} max={total ?? undefined} />
          </label>
        );
      })}
      <div className="actions">
        <button className="button" onClick={leaveComparison}>
          Cancel
        </button>
      </div>
    </div>
  );
}
