import { useEffect, useState } from 'react';
import { causeOf } from '../../app/model/errors';
import type { FileFolds, FoldSummary } from '../../app/model/folds';
import type { FileSymbols } from '../../app/model/ipc/overview';
import { fromJson } from '../../app/model/ipc/json';
import { useSettings } from '../settings/store';
import { comparisonPart, openModel } from '../comparison/model';

interface FoldState {
  /** Null until folding is done. */
  summary: FoldSummary | null;
  error: string | null;
}

export const useFolds = comparisonPart<FoldState>(() => ({ summary: null, error: null }));

/** Call it once the counts are there, so that folding takes nothing from the tree. */
export function loadFolds(): Promise<void> {
  return openModel()
    .ask('foldSummary', {})
    .then(
      (json) => useFolds.setState({ summary: fromJson(json) }),
      (error: unknown) => useFolds.setState({ error: causeOf(error) }),
    );
}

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
  return openModel()
    .ask('fileFolds', { file })
    .then(fromJson, () => null);
}

/** Null while the analysis is under way, which it never waits for. */
export async function fetchFileSymbols(file: number): Promise<FileSymbols | null> {
  if (!useFolds.getState().summary) return null;
  return openModel()
    .ask('fileSymbols', { file })
    .then(fromJson, () => null);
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
