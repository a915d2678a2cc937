import { useEffect } from 'react';
import { flushSync } from 'react-dom';
import { useCommand } from '../commands/registry';
import { focusView } from '../controls/focus';
import { SEARCH_FIELD_ID, SearchPanel } from '../search/SearchPanel';
import { closeSearch, useSearch } from '../search/store';
import { Sidebar } from '../tree/Sidebar';

function openSearch(): void {
  useSearch.setState({ isOpen: true });
  (document.getElementById(SEARCH_FIELD_ID) as HTMLInputElement | null)?.select();
}

/** The tree, or the search in its place. The tree stays mounted, and so keeps its folders and its commands. */
export function SidePanel() {
  const isSearching = useSearch((state) => state.isOpen);
  useCommand('search', openSearch);
  // While the editor is on screen, its own search takes this over.
  useCommand('find', openSearch);
  useCommand(
    'filter',
    () => {
      flushSync(closeSearch);
      document.querySelector<HTMLInputElement>('.sidebar [type=search]')?.select();
    },
    isSearching,
  );
  useEffect(() => (isSearching ? focusView : undefined), [isSearching]);

  return (
    <div className="pane side-panel">
      <div className="pane" inert={isSearching}>
        <Sidebar />
      </div>
      {isSearching && <SearchPanel />}
    </div>
  );
}
