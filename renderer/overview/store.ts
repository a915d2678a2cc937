import { create } from 'zustand';
import type { Selection } from '../../app/model/excerpt';
import { call } from '../bridge';
import { showView } from '../comparison/navigation';
import { onComparisonChange, useComparison } from '../comparison/store';
import { showError } from '../shell/notices';
import type { Members } from './items';

/** It outlives the pane, so that coming back from a file finds everything as it was left. */
interface OverviewState {
  selection: Selection;
  /** The repeated edits whose members are listed. */
  opened: ReadonlyMap<number, Members>;
  /** The title to scroll to, once. */
  jump: 'lines' | 'repeats' | null;
}

const INITIAL: OverviewState = { selection: 'to-read', opened: new Map(), jump: null };

export const useOverview = create(() => INITIAL);

onComparisonChange(() => useOverview.setState(INITIAL));

export function select(selection: Selection): void {
  const isRepeats = selection === 'repeated';
  useOverview.setState({ selection: isRepeats ? 'to-read' : selection, jump: isRepeats ? 'repeats' : 'lines' });
  showView('overview');
}

export function toggleGroup(group: number): void {
  const opened = new Map(useOverview.getState().opened);
  if (opened.delete(group)) return useOverview.setState({ opened });
  const { id } = useComparison.getState();
  call('groupMembers', { comparison: id, group }).then((members) => {
    if (useComparison.getState().id === id)
      useOverview.setState((state) => ({ opened: new Map(state.opened).set(group, members) }));
  }, showError);
}
