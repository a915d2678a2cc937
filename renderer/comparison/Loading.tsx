import type { Progress } from '../../app/model/progress';
import { formatBytes, formatCount, visible } from '../../app/model/wording';
import { type ComparisonState, useComparison } from './store';
import { leaveComparison } from '../shell/screens';

/** What is being waited for while nothing reports its progress. */
function waitOf({ sources, progress }: ComparisonState): Progress {
  const published = Object.values(sources ?? {}).find((source) => source.kind === 'published');
  const isReading = Object.keys(progress).some((label) => label.startsWith('Reading'));
  const label = published && !isReading ? `Waiting for the registry to send ${published.name}` : 'Comparing the files';
  return { label, unit: 'bytes', done: 0, total: null };
}

export function Loading() {
  const state = useComparison();
  const running = Object.values(state.progress).filter(({ done, total }) => done !== total);
  return (
    <div className="message loading">
      {(running.length > 0 ? running : [waitOf(state)]).map(({ label, unit, done, total }) => {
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
