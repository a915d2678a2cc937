import { create } from 'zustand';
import { onComparisonChange } from '../comparison/store';
import type { RowSpan } from '../folds/fold-rows';
import { useReview } from '../review/store';
import type { LineRange } from './rows';

/** What the user has asked of single files on the page, by their ids. */
interface Choices {
  revealed: Record<number, readonly LineRange[]>;
  /** Without an entry here, a file is collapsed once it is viewed. */
  collapsed: Record<number, boolean>;
  raw: ReadonlySet<number>;
  unfolded: Record<number, readonly RowSpan[]>;
}

export const useChoices = create<Choices>(() => ({ revealed: {}, collapsed: {}, raw: new Set(), unfolded: {} }));

onComparisonChange(() => useChoices.setState(useChoices.getInitialState()));

useReview.subscribe(({ viewed }, before) => {
  if (viewed === before.viewed) return;
  const kept = Object.entries(useChoices.getState().collapsed).filter(
    ([id]) => viewed.has(+id) === before.viewed.has(+id),
  );
  useChoices.setState({ collapsed: Object.fromEntries(kept) });
});

export function isCollapsed(id: number): boolean {
  return useChoices.getState().collapsed[id] ?? useReview.getState().viewed.has(id);
}

export function setCollapsed(id: number, collapsed: boolean): void {
  useChoices.setState((state) => ({ collapsed: { ...state.collapsed, [id]: collapsed } }));
}

export function reveal(id: number, range: LineRange): void {
  useChoices.setState(({ revealed }) => ({ revealed: { ...revealed, [id]: [...(revealed[id] ?? []), range] } }));
}

export function unfold(id: number, span: RowSpan): void {
  useChoices.setState(({ unfolded }) => ({ unfolded: { ...unfolded, [id]: [...(unfolded[id] ?? []), span] } }));
}

export function toggleWholeFile(id: number): void {
  const isWhole = useChoices.getState().revealed[id]?.some((range) => range.end === Infinity);
  const ranges: LineRange[] = isWhole ? [] : [{ side: 'new', start: 0, end: Infinity }];
  useChoices.setState(({ revealed }) => ({ revealed: { ...revealed, [id]: ranges } }));
}

export function toggleRaw(id: number): void {
  useChoices.setState(({ raw, revealed }) => ({
    raw: raw.symmetricDifference(new Set([id])),
    revealed: { ...revealed, [id]: [] },
  }));
}
