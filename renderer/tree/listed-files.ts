import { create } from 'zustand';
import type { FileRow } from '../../app/model/comparison-events';
import { pathOf } from '../../app/model/report';
import { filterFiles } from '../../app/model/tree';
import { useInnerArchives } from '../comparison/inner-archives';
import { type Target, showFile, useNavigation } from '../comparison/navigation';
import { onComparisonChange, useComparison } from '../comparison/store';
import { activeFolds, isFullyFolded, useFolds } from '../folds/store';
import { useSettings } from '../settings/store';

interface Listing {
  filter: string;
  /** The files that the tree lists, in its order. */
  listed: readonly FileRow[];
  /** How many more it would list if fully folded files were not hidden. */
  hidden: number;
}

export const useListing = create<Listing>(() => ({ filter: '', listed: [], hidden: 0 }));

function relist(filter = useListing.getState().filter): void {
  const { files, unchanged } = useComparison.getState();
  const { showUnchanged } = useSettings.getState();
  const others = [...((showUnchanged && unchanged) || []), ...useInnerArchives.getState().files.values()].filter(
    (file) => showUnchanged || file.status !== 'unchanged',
  );
  const all = others.length > 0 ? [...files, ...others].toSorted((a, b) => (pathOf(a) < pathOf(b) ? -1 : 1)) : files;
  const folds = useSettings.getState().hideFolded ? activeFolds() : null;
  const matching = filterFiles(all, filter);
  const listed = folds ? matching.filter(({ id }) => !isFullyFolded(folds, id)) : matching;
  useListing.setState({ filter, listed, hidden: matching.length - listed.length });
}

relist();
onComparisonChange(() => relist(''));
useComparison.subscribe(
  (now, before) => (now.files !== before.files || now.unchanged !== before.unchanged) && relist(),
);
useInnerArchives.subscribe((now, before) => now.files !== before.files && relist());
useSettings.subscribe(
  (now, before) =>
    (['showUnchanged', 'folding', 'hideFolded'] as const).some((key) => now[key] !== before[key]) && relist(),
);
useFolds.subscribe(() => useSettings.getState().hideFolded && relist());

export function setFilter(filter: string): void {
  relist(filter);
}

/** Selects the next or the previous listed file, if there is one. */
export function stepFile(step: 1 | -1, target: Target | null = null): void {
  const { listed } = useListing.getState();
  const index = listed.findIndex((file) => file.id === useNavigation.getState().selected);
  const next = listed[index < 0 ? 0 : index + step];
  if (next) showFile(next.id, target);
}
