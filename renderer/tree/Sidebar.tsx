import './tree.css';
import { Files, FoldVertical, Layers } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { plural } from '../../app/model/wording';
import { useCommand } from '../commands/registry';
import { loadUnchanged, useComparison } from '../comparison/store';
import { CommandButton } from '../controls/CommandButton';
import { useFoldCommands } from '../folds/use-fold-commands';
import { useAdvisoriesCommand } from '../purpose/store';
import { useProjectCommands } from '../project/use-project-commands';
import { toggleSetting, useSettings } from '../settings/store';
import { Tree } from './Tree';
import { setFilter, stepFile, useFilter, useListing } from './listed-files';

export function Sidebar() {
  const { listed, hidden, groupOf } = useListing();
  const { filter } = useFilter();
  const showUnchanged = useSettings((settings) => settings.showUnchanged);
  const hideFolded = useSettings((settings) => settings.hideFolded);
  const groupByRole = useSettings((settings) => settings.groupByRole);
  const allArrived = useComparison((state) => state.files.length === state.fileCount);
  const field = useRef<HTMLInputElement>(null);
  const tree = useRef<HTMLDivElement>(null);

  useFoldCommands();
  useProjectCommands();
  useAdvisoriesCommand();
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
        <CommandButton command="toggleGroupByRole" icon={Layers} pressed={groupByRole} />
        <CommandButton command="toggleHideFolded" icon={FoldVertical} pressed={hideFolded} />
        <CommandButton command="toggleUnchanged" icon={Files} pressed={showUnchanged} />
      </div>
      {listed.length > 0 ? (
        <Tree ref={tree} files={listed} groupOf={groupOf} isFiltered={filter.trim() !== ''} />
      ) : (
        <p className="tree-empty muted">
          {hidden > 0 ? 'Nothing to read.' : filter ? 'No file matches.' : 'No changed files.'}
        </p>
      )}
      {hidden > 0 && (
        <button className="tree-hidden" onClick={() => toggleSetting('hideFolded')}>
          Show {plural(hidden, 'fully folded file')}
        </button>
      )}
    </nav>
  );
}
