import { useEffect, useState } from 'react';
import { create } from 'zustand';
import { causeOf } from '../../app/model/errors';
import type { FileFolds, FoldSummary } from '../../app/model/folds';
import { call } from '../bridge';
import { onComparisonChange, onComparisonEvent, useComparison } from '../comparison/store';
import { useSettings } from '../settings/store';

interface FoldState {
  /** Null until folding is done. */
  summary: FoldSummary | null;
  error: string | null;
}

export const useFolds = create<FoldState>(() => ({ summary: null, error: null }));

onComparisonChange(() => useFolds.setState({ summary: null, error: null }));

// Folding waits for the counts, so that it takes nothing from the tree.
onComparisonEvent((event) => {
  if (event.type !== 'compared') return;
  const { id } = useComparison.getState();
  const settle = (state: Partial<FoldState>) => useComparison.getState().id === id && useFolds.setState(state);
  call('foldSummary', { comparison: id }).then(
    (summary) => settle({ summary }),
    (error: unknown) => settle({ error: causeOf(error) }),
  );
});

/** The folds as they apply: null while they are worked out, and while folding is off. */
export function useActiveFolds(): FoldSummary | null {
  const folding = useSettings((settings) => settings.folding);
  return useFolds(({ summary }) => (folding ? summary : null));
}

/** A file's folds. Null as long as nothing in it is to be drawn as folded. */
export function useFileFolds(file: number): FileFolds | null {
  const summary = useActiveFolds();
  const [answer, setAnswer] = useState<{ summary: FoldSummary; file: number; folds: FileFolds | null } | null>(null);
  useEffect(() => {
    if (!summary) return undefined;
    let wanted = true;
    call('fileFolds', { comparison: useComparison.getState().id, file }).then(
      (folds) => wanted && setAnswer({ summary, file, folds }),
      // The comparison is gone, and its screen says why.
      () => {},
    );
    return () => void (wanted = false);
  }, [summary, file]);
  return answer?.summary === summary && answer.file === file ? answer.folds : null;
}
