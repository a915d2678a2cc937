import { useInnerArchives } from '../comparison/inner-archives';
import { comparisonPart } from '../comparison/model';
import { showFile } from '../comparison/navigation';
import { type Target, useReading } from '../comparison/position';
import { useComparison } from '../comparison/store';
import { useFolds } from '../folds/store';
import { useProject } from '../project/store';
import { useSettings } from '../settings/store';
import { type ReadingOrder, readingOrder } from './reading-order';

export const useFilter = comparisonPart(() => ({ filter: '' }));

/** The reading order, kept up to date. */
export const useListing = comparisonPart<ReadingOrder>((model, set) => {
  const stores = [
    useComparison.of(model),
    useInnerArchives.of(model),
    useFolds.of(model),
    useFilter.of(model),
    useProject.of(model),
  ] as const;
  let known: unknown[] = [];

  /** Null if nothing that it depends on has changed. */
  function freshOrder(): ReadingOrder | null {
    const { files: changed, unchanged } = stores[0].getState();
    const { files: inner } = stores[1].getState();
    const { filter } = stores[3].getState();
    const { showUnchanged, folding, hideFolded, groupByRole } = useSettings.getState();
    const { summary } = stores[2].getState();
    const [folds, roles] = [folding ? summary : null, groupByRole && summary ? summary.files : null];
    const { reached } = stores[4].getState();
    const inputs = [
      reached,
      changed,
      showUnchanged && unchanged,
      inner,
      filter,
      showUnchanged,
      hideFolded,
      folds,
      roles,
    ];
    if (inputs.every((input, at) => input === known[at])) return null;
    known = inputs;
    const others = [...(unchanged ?? []), ...inner.values()].filter(
      ({ status }) => showUnchanged || status !== 'unchanged',
    );
    return readingOrder({ changed, others, folds, roles, reached, filter, hideFolded });
  }

  const first = freshOrder()!;
  let { all } = first;

  function update(): void {
    const order = freshOrder();
    if (!order) return;
    // A filter leaves the order as it is, and whoever draws only that need not draw again.
    const isSame = all.length === order.all.length && all.every((file, at) => file === order.all[at]);
    if (!isSame) all = order.all;
    set({ ...order, all });
  }

  for (const store of stores) store.subscribe(update);
  model.signal.addEventListener('abort', useSettings.subscribe(update));
  return first;
});

export const setFilter = (filter: string) => useFilter.setState({ filter });

/** Selects the next or the previous listed file, if there is one. */
export function stepFile(step: 1 | -1, target: Target | null = null): void {
  const { listed } = useListing.getState();
  const index = listed.findIndex((file) => file.id === useReading.getState().selected);
  const next = listed[index < 0 ? 0 : index + step];
  if (next) showFile(next.id, target);
}
