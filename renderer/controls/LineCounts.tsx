import type { Counts } from '../../app/model/report';
import { formatCount } from '../../app/model/wording';

export function LineCounts({ counts }: { counts: (Omit<Counts, 'binary'> & Partial<Counts>) | undefined }) {
  if (!counts) return null;
  if (counts.binary) return <span className="counts muted">binary</span>;
  return (
    <span className="counts">
      <span className={counts.added > 0 ? 'plus' : 'zero'}>+{formatCount(counts.added)}</span>{' '}
      <span className={counts.removed > 0 ? 'minus' : 'zero'}>−{formatCount(counts.removed)}</span>
    </span>
  );
}
