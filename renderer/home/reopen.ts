import type { HistoryEntry } from '../../app/model/library';
import { type Side, pathOf } from '../../app/model/report';
import type { Source } from '../../app/model/source';
import { call } from '../bridge';
import { findFile } from '../comparison/find-file';
import { selectFile, useNavigation } from '../comparison/navigation';
import { compare, fileAt, onComparisonChange, useComparison } from '../comparison/store';
import { openQueue } from '../queue/store';

/** The file to select when it arrives. */
let awaited: string | null = null;

onComparisonChange(() => (awaited = null));

useComparison.subscribe(({ files }, before) => {
  const file = awaited !== null && files !== before.files && files.find((each) => pathOf(each) === awaited);
  if (!file) return;
  awaited = null;
  selectFile(file.id);
});

// What is still awaited when the comparison ends is an unchanged file.
useComparison.subscribe(({ totals }, before) => {
  const path = awaited;
  if (path === null || !totals || before.totals) return;
  void findFile((each) => pathOf(each) === path).then((file) => file && selectFile(file.id));
});

useNavigation.subscribe(({ selected }, before) => {
  const comparison = useComparison.getState();
  const file = selected !== before.selected && fileAt(comparison, selected);
  if (file) void call('rememberSelection', { comparison: comparison.id, path: pathOf(file) });
});

export function reopen({ id, labels, selected, upgrades }: HistoryEntry): void {
  if (upgrades !== null) return openQueue({ kind: 'stored', entry: id });
  const source = (side: Side): Source => ({ kind: 'stored', entry: id, side, label: labels[side] });
  compare({ old: source('old'), new: source('new') });
  awaited = selected;
}
