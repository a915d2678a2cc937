import { useEffect, useEffectEvent, useState } from 'react';
import { formatCount, visible } from '../../app/model/wording';
import { on } from '../bridge';
import { showError } from '../shell/notices';
import { useCall } from '../shell/use-call';
import { Examples } from './Examples';
import { HistoryRow } from './HistoryRow';
import { focusRowWhenDrawn } from '../controls/focus';

const PAGE = 50;

export function History() {
  const [search, setSearch] = useState('');
  const [limit, setLimit] = useState(PAGE);
  const { value: page, error, reload } = useCall('history', { search, limit });
  const onChanged = useEffectEvent(reload);
  useEffect(() => on('historyChanged', () => onChanged()), []);
  useEffect(() => void (page?.notice && showError(page.notice)), [page]);

  if (error) return <p className="problem">The history cannot be shown. {visible(error)}</p>;
  if (!page) return null;
  const { entries, total } = page;
  return (
    <section className="history" aria-label="History">
      <header>
        <h2 className="spacer">History</h2>
        <input
          className="field"
          type="search"
          placeholder="Search"
          aria-label="Search the history"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      </header>
      {total === 0 && (
        <p className="muted">
          {search
            ? 'No comparison matches.'
            : 'Each comparison is kept here, and opens again without a network. Try one:'}
        </p>
      )}
      {total === 0 && !search && <Examples />}
      <ul>
        {entries.map((entry) => (
          <HistoryRow key={entry.id} entry={entry} />
        ))}
      </ul>
      {total > entries.length && (
        <button
          className="button quiet"
          onClick={({ currentTarget }) => {
            focusRowWhenDrawn(currentTarget.previousElementSibling!, entries.length);
            setLimit(limit + PAGE);
          }}
        >
          Show more of the {formatCount(total)}
        </button>
      )}
    </section>
  );
}
