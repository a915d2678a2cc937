import './search.css';
import { CaseSensitive, Regex, X } from 'lucide-react';
import type { KeyboardEvent } from 'react';
import { MAX_HITS } from '../../app/model/search';
import { formatCount, plural, visible } from '../../app/model/wording';
import { Segments } from '../controls/Segments';
import { Hits, showHit } from './Hits';
import { cancelSearch, changeSearch, closeSearch, useSearch } from './store';

export const SEARCH_FIELD_ID = 'search-field';
const SCOPES = [
  [false, 'Changed lines'],
  [true, 'Everything'],
] as const;

function statusText({ status, progress }: ReturnType<typeof useSearch.getState>): string {
  if (typeof status === 'object') return visible(status.error);
  if (status === 'idle') return 'Enter steps through the results.';
  const { hits, searched, total, binary } = progress;
  const found =
    hits.length === 0
      ? 'No match'
      : `${plural(hits.length, 'line')} in ${plural(new Set(hits.map((hit) => hit.file)).size, 'file')}`;
  const reach = `${formatCount(searched)} of ${plural(total, 'file')}`;
  if (status === 'running') return total === 0 ? 'Searching…' : `${found} so far. Searched ${reach}.`;
  if (status === 'cancelled') return `Cancelled. ${found} until then.`;
  if (hits.length >= MAX_HITS) return `${found}. It stopped there, after ${reach}.`;
  return `${found}.${binary > 0 ? ` ${plural(binary, 'binary file was', 'binary files were')} not searched.` : ''}`;
}

function onKeyDown(event: KeyboardEvent): void {
  const { current, status, progress } = useSearch.getState();
  const step = { ArrowDown: 1, ArrowUp: -1, Enter: event.shiftKey ? -1 : 1 }[event.key];
  if (event.key === 'Escape') (status === 'running' ? cancelSearch : closeSearch)();
  else if (event.key === 'Enter' && status === 'cancelled' && progress.hits.length === 0) changeSearch({});
  else if (step) showHit((Math.max(current, step === 1 ? -1 : 0) + step + progress.hits.length) % progress.hits.length);
  else return;
  event.preventDefault();
}

/** What is typed replaces the last search. */
function selectOnMount(field: HTMLInputElement | null): void {
  field?.focus();
  field?.select();
}

/** Stands in the tree's place while it is open. */
export function SearchPanel() {
  const state = useSearch();
  const { search, status } = state;
  const option = (key: 'matchCase' | 'regex', Icon: typeof Regex, label: string) => (
    <button
      className="button quiet icon"
      aria-label={label}
      title={label}
      aria-pressed={search[key]}
      onClick={() => changeSearch({ [key]: !search[key] })}
    >
      <Icon aria-hidden />
    </button>
  );
  return (
    <div className="pane sidebar search" role="search">
      <div className="bar">
        <input
          ref={selectOnMount}
          id={SEARCH_FIELD_ID}
          className="field spacer"
          aria-label="Search all files"
          placeholder="Search all files"
          maxLength={10_000}
          value={search.text}
          onChange={(event) => changeSearch({ text: event.target.value })}
          onKeyDown={onKeyDown}
        />
        {option('matchCase', CaseSensitive, 'Match case')}
        {option('regex', Regex, 'Regular expression')}
        <button
          className="button quiet icon"
          aria-label="Close search"
          title="Close search (Esc)"
          onClick={closeSearch}
        >
          <X aria-hidden />
        </button>
      </div>
      <div className="search-state">
        <Segments
          label="Search in"
          choices={SCOPES}
          value={search.everything}
          onChange={(everything) => changeSearch({ everything })}
        />
        {status === 'running' && (
          <button className="button" onClick={cancelSearch}>
            Cancel
          </button>
        )}
        <p className="muted" role="status" aria-label="Search results">
          {statusText(state)}
        </p>
      </div>
      <Hits />
    </div>
  );
}
