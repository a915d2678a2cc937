import { changeSettings } from '../settings/store';
import { rememberScreen } from '../shell/visited';
import { type Target, type ViewId, jumpTo, useReading } from './position';

export function selectFile(id: number, target: Target | null = null): void {
  jumpTo({ selected: id, target });
}

/** The next comparison opens in the view that was chosen last. */
export function showView(view: ViewId): void {
  if (view !== useReading.getState().view) rememberScreen();
  useReading.setState({ view });
  changeSettings({ view });
}

/** Shows a file in the editor, from any view. */
export function showInEditor(id: number, target: Target | null = null): void {
  if (useReading.getState().view !== 'file') rememberScreen();
  jumpTo({ view: 'file', selected: id, target });
}

/** Shows a file in the view that is open, or in the editor if that view shows no files. */
export function showFile(id: number, target: Target | null = null): void {
  (useReading.getState().view === 'overview' ? showInEditor : selectFile)(id, target);
}
