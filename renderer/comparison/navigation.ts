import { create } from 'zustand';
import type { Side } from '../../app/model/report';
import type { Settings } from '../../app/model/settings';
import { changeSettings, useSettings } from '../settings/store';
import { onComparisonChange } from './store';

export type ViewId = Settings['view'];

export interface LineTarget {
  side: Side;
  /** From 1, among the file's own lines unless `asShown`. */
  line: number;
  /** The line counts in the file as it is drawn, which may be reformatted. */
  asShown?: boolean;
  /** What to look for where reformatting has made many lines of this one. */
  text?: string;
}

/** Where to put the caret in a file: on a line, or on its last change. */
export type Target = LineTarget | 'last-change';

interface Navigation {
  view: ViewId;
  /** The id of the selected file. */
  selected: number | null;
  target: Target | null;
}

const start = (): Navigation => ({ view: useSettings.getState().view ?? 'overview', selected: null, target: null });

export const useNavigation = create(start);

onComparisonChange(() => useNavigation.setState(start()));

export function selectFile(id: number, target: Target | null = null): void {
  useNavigation.setState({ selected: id, target });
}

/** The next comparison opens in the view that was chosen last. */
export function showView(view: ViewId): void {
  useNavigation.setState({ view });
  changeSettings({ view });
}

/** Shows a file in the editor, from any view. */
export function openFile(id: number, target: Target | null = null): void {
  useNavigation.setState({ view: 'file', selected: id, target });
}

/** Shows a file in the view that is open, or in the editor if that view shows no files. */
export function showFile(id: number, target: Target | null = null): void {
  (useNavigation.getState().view === 'overview' ? openFile : selectFile)(id, target);
}
