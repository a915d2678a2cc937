import type { TimelineRelease } from '../../app/model/timeline';
import { visible } from '../../app/model/wording';
import { formatDate } from '../versions/dates';
import { useTimeline } from './store';

export function ReleaseFacts({ published, publisher, yanked, backport, fixes }: TimelineRelease) {
  return (
    <span className="muted truncate">
      {fixes?.[0] && (
        <strong className="release-fixes" title={fixes.join(', ')}>
          fixes {fixes.length === 1 ? fixes[0] : `${fixes.length} advisories`}{' '}
        </strong>
      )}
      {visible([backport && 'backport', formatDate(published), publisher].filter(Boolean).join(' · '))}
      {yanked !== null && (
        <strong className="release-yanked" title={visible(yanked)}>
          {' '}
          yanked
        </strong>
      )}
    </span>
  );
}

export function PrereleaseBox({ leftOut }: { leftOut: number }) {
  const prereleases = useTimeline((state) => state.prereleases);
  if (!prereleases && leftOut === 0) return null;
  return (
    <label className="prerelease-box">
      <input
        type="checkbox"
        checked={prereleases}
        onChange={() => useTimeline.setState({ prereleases: !prereleases })}
      />
      Include prereleases
    </label>
  );
}
