import { create } from 'zustand';
import type { Side } from '../../app/model/report';
import { onComparisonChange } from './store';

export type ViewId = 'overview' | 'file';

/** Where to put the caret in a file: on a line, counted from 1, or on its last change. */
export type Target = { side: Side; line: number } | 'last-change';

interface Navigation {
  view: ViewId;
  /** The id of the selected file. */
  selected: number | null;
  target: Target | null;
}

export const useNavigation = create<Navigation>(() => ({ view: 'file', selected: null, target: null }));

onComparisonChange(() => useNavigation.setState({ selected: null, target: null }));

export function selectFile(id: number, target: Target | null = null): void {
  useNavigation.setState({ selected: id, target });
}

export function showView(view: ViewId): void {
  useNavigation.setState({ view });
}

/** Shows a file in the editor, from any view. */
export function openFile(id: number, target: Target | null = null): void {
  useNavigation.setState({ view: 'file', selected: id, target });
}
