import { useEffect, useState } from 'react';
import { create } from 'zustand';
import { causeOf } from '../../app/model/errors';
import type { FileFolds, FoldSummary } from '../../app/model/folds';
import { fromJson } from '../../app/model/ipc/json';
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
    (json) => settle({ summary: fromJson(json) }),
    (error: unknown) => settle({ error: causeOf(error) }),
  );
});

/** The folds as they apply: null while they are worked out, and while folding is off. */
export function useActiveFolds(): FoldSummary | null {
  const folding = useSettings((settings) => settings.folding);
  return useFolds(({ summary }) => (folding ? summary : null));
}

export function activeFolds(): FoldSummary | null {
  return useSettings.getState().folding ? useFolds.getState().summary : null;
}

/** Null as long as nothing is to be drawn as folded. It never waits for the folding. */
export async function fetchFileFolds(file: number): Promise<FileFolds | null> {
  if (!activeFolds()) return null;
  // It fails only when the comparison is gone, whose screen then says why.
  return call('fileFolds', { comparison: useComparison.getState().id, file }).then(fromJson, () => null);
}

export function useFileFolds(file: number): FileFolds | null {
  const summary = useActiveFolds();
  const [answer, setAnswer] = useState<{ summary: FoldSummary | null; file: number; folds: FileFolds | null }>();
  useEffect(() => {
    let wanted = true;
    void fetchFileFolds(file).then((folds) => wanted && setAnswer({ summary, file, folds }));
    return () => void (wanted = false);
  }, [summary, file]);
  return answer?.summary === summary && answer.file === file ? answer.folds : null;
}

/** False for an unchanged file, and for one inside an inner archive: neither has folds. */
export function isFullyFolded(summary: FoldSummary | null, file: number): boolean {
  return summary?.files[file]?.needsReading === false;
}
