import './tree.css';
import { Files } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { useCommand } from '../commands/registry';
import { loadUnchanged, useComparison } from '../comparison/store';
import { CommandButton } from '../controls/CommandButton';
import { toggleSetting, useSettings } from '../settings/store';
import { Tree } from './Tree';
import { setFilter, stepFile, useListing } from './listed-files';

export function Sidebar() {
  const { filter, listed } = useListing();
  const showUnchanged = useSettings((settings) => settings.showUnchanged);
  const allArrived = useComparison((state) => state.files.length === state.fileCount);
  const field = useRef<HTMLInputElement>(null);
  const tree = useRef<HTMLDivElement>(null);

  useCommand('filter', () => field.current?.select());
  useCommand('toggleUnchanged', () => toggleSetting('showUnchanged'));
  useCommand('nextFile', () => stepFile(1));
  useCommand('previousFile', () => stepFile(-1));
  useEffect(() => {
    if (showUnchanged && allArrived) void loadUnchanged();
  }, [showUnchanged, allArrived]);

  function onKeyDown({ key }: React.KeyboardEvent): void {
    if (key === 'Enter' || key === 'ArrowDown') stepFile(1);
    if (key === 'Enter' || key === 'ArrowDown' || key === 'Escape') tree.current?.focus();
    if (key === 'Escape') setFilter('');
  }

  return (
    <nav className="pane sidebar" aria-label="Files">
      <div className="bar">
        <input
          ref={field}
          className="field spacer"
          type="search"
          placeholder="Filter by path"
          aria-label="Filter by path"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
          onKeyDown={onKeyDown}
        />
        <CommandButton command="toggleUnchanged" icon={Files} pressed={showUnchanged} />
      </div>
      {listed.length > 0 ? (
        <Tree ref={tree} files={listed} />
      ) : (
        <p className="tree-empty muted">{filter ? 'No file matches.' : 'No changed files.'}</p>
      )}
    </nav>
  );
}
