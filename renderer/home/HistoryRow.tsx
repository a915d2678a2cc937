import { Pin, Trash2 } from 'lucide-react';
import type { HistoryPage } from '../../app/model/library';
import { plural, visible } from '../../app/model/wording';
import { call } from '../bridge';
import { LineCounts } from '../controls/LineCounts';
import { showError } from '../shell/notices';
import { formatDate } from '../versions/dates';
import { reopen } from './reopen';
import { deleteFromHistory } from './deletions';
import { progressText } from '../../app/model/review';

export function HistoryRow({ entry }: { entry: HistoryPage['entries'][number] }) {
  const { id, ecosystem, name, labels, totals, pinned, review, upgrades } = entry;
  const size = upgrades === null ? plural(totals.files, 'file') : `a queue of ${plural(upgrades, 'package')}`;
  const versions = visible(`${labels.old} → ${labels.new}`);
  const title = `${visible(name ?? '')} ${versions}`.trim();

  return (
    <li aria-label={title}>
      <button className="history-entry" title={title} onClick={() => reopen(entry)}>
        <span className="history-title">
          {name !== null && <strong>{visible(name)}</strong>} {versions}
        </span>{' '}
        <LineCounts counts={totals} />{' '}
        <span className="history-facts muted">
          {[ecosystem, size, formatDate(entry.openedAt)].filter(Boolean).join(' · ')}
          {review && review.viewed > 0 && ` · ${progressText(review)}`}
          {review && review.notes > 0 && ` · ${plural(review.notes, 'note')}`}{' '}
          {review?.verdict && <span className={`chip ${review.verdict.decision}`}>{review.verdict.decision}</span>}
        </span>
      </button>
      <button
        className="button quiet icon"
        aria-label="Pin"
        title={pinned ? 'Unpin' : 'Pin to the top'}
        aria-pressed={pinned}
        onClick={() => call('pinEntry', { entry: id, pinned: !pinned }).catch(showError)}
      >
        <Pin aria-hidden />
      </button>
      <button
        className="button quiet icon"
        aria-label="Delete"
        title="Delete"
        // The second click of a double click lands on the row that has moved up.
        onClick={({ detail }) => detail <= 1 && deleteFromHistory(id, title).catch(showError)}
      >
        <Trash2 aria-hidden />
      </button>
    </li>
  );
}
