import type { Selection } from '../../app/model/excerpt';
import type { Role } from '../../app/model/roles';
import { showView } from '../comparison/navigation';
import { showError } from '../shell/notices';
import type { ListTitle, Members } from './items';
import { comparisonPart, keepForBack, openModel } from '../comparison/model';

/** Back finds the Overview as it was left. */
interface OverviewState {
  selection: Selection;
  /** The repeated edits whose members are listed. */
  opened: ReadonlyMap<number, Members>;
  /** The title to scroll to, once. */
  jump: ListTitle | null;
  scrollTop: number;
  /** By a list's label: how many of its rows were asked for. */
  shownRows: Record<string, number>;
  /** By its name: whether a part that can be closed is open. */
  asides: Record<string, boolean>;
}

export const useOverview = comparisonPart<OverviewState>(() => ({
  selection: 'to-read',
  opened: new Map(),
  jump: null,
  scrollTop: 0,
  shownRows: {},
  asides: {},
}));
keepForBack(useOverview);

export function select(selection: Selection): void {
  const isRepeats = selection === 'repeated';
  useOverview.setState({ selection: isRepeats ? 'to-read' : selection, jump: isRepeats ? 'repeats' : 'lines' });
  showView('overview');
}

export function showRole(role: Role): void {
  useOverview.setState({ selection: 'to-read', jump: role });
}

export function toggleGroup(group: number): void {
  const opened = new Map(useOverview.getState().opened);
  if (opened.delete(group)) return useOverview.setState({ opened });
  openModel()
    .ask('groupMembers', { group })
    .then(
      (members) => useOverview.setState((state) => ({ opened: new Map(state.opened).set(group, members) })),
      showError,
    );
}
