import type { SideLines } from '../changes/rows';
import type { Presentation } from '../file/presentations';
import type { RowSpan } from '../folds/fold-rows';
import { useReview } from '../review/store';
import { comparisonPart, keepForBack } from './model';

/** How the user has asked for single files to be drawn, by their ids. */
interface Choices {
  whole: ReadonlySet<number>;
  presentation: Record<number, Presentation>;
  revealed: Record<number, readonly SideLines[]>;
  unfolded: Record<number, readonly RowSpan[]>;
  /** In rows of bytes: the first in sight, and the difference being read, or else -1. */
  hexPlace: Record<number, { top: number; current: number }>;
  /** Without an entry here, a file is collapsed once it is viewed. */
  collapsed: Record<number, boolean>;
}

export const useChoices = comparisonPart<Choices>((model, set) => {
  useReview.of(model).subscribe(({ viewed, loaded }, before) => {
    if (viewed === before.viewed || loaded !== before.loaded) return;
    const kept = Object.entries(useChoices.of(model).getState().collapsed).filter(
      ([id]) => viewed.has(+id) === before.viewed.has(+id),
    );
    set({ collapsed: Object.fromEntries(kept) });
  });
  return { whole: new Set(), presentation: {}, revealed: {}, unfolded: {}, hexPlace: {}, collapsed: {} };
});
keepForBack(useChoices);

/** For asking about many files at once. */
export function collapsedTest(): (id: number) => boolean {
  const [{ collapsed }, { viewed }] = [useChoices.getState(), useReview.getState()];
  return (id) => collapsed[id] ?? viewed.has(id);
}

export const isCollapsed = (id: number) => collapsedTest()(id);

export function setCollapsed(id: number, collapsed: boolean): void {
  useChoices.setState((state) => ({ collapsed: { ...state.collapsed, [id]: collapsed } }));
}

export function reveal(id: number, range: SideLines): void {
  useChoices.setState(({ revealed }) => ({ revealed: { ...revealed, [id]: [...(revealed[id] ?? []), range] } }));
}

export function unfold(id: number, span: RowSpan): void {
  useChoices.setState(({ unfolded }) => ({ unfolded: { ...unfolded, [id]: [...(unfolded[id] ?? []), span] } }));
}

export function toggleWholeFile(id: number): void {
  useChoices.setState(({ whole }) => ({ whole: whole.symmetricDifference(new Set([id])) }));
}

export function showWholeFile(id: number): void {
  if (!useChoices.getState().whole.has(id)) toggleWholeFile(id);
}

export function choosePresentation(id: number, as: Presentation): void {
  useChoices.setState(({ presentation, revealed }) => ({
    presentation: { ...presentation, [id]: as },
    revealed: { ...revealed, [id]: [] },
  }));
}

export const isRaw = (id: number) => useChoices.getState().presentation[id] === 'raw';

export const toggleRaw = (id: number) => choosePresentation(id, isRaw(id) ? 'best' : 'raw');
