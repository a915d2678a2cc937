import './folds.css';
import { useCommand } from '../commands/registry';
import { select } from '../overview/store';
import { toggleSetting } from '../settings/store';
import { useActiveFolds } from './store';

export function useFoldCommands(): void {
  const summary = useActiveFolds();
  useCommand('toggleFolding', () => toggleSetting('folding'));
  useCommand('toggleHideFolded', () => toggleSetting('hideFolded'));
  useCommand('toggleGroupByRole', () => toggleSetting('groupByRole'));
  useCommand('showRepeats', () => select('repeated'), (summary?.groups.length ?? 0) > 0);
}
