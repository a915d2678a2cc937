import { useMemo } from 'react';
import { type FileView, type ViewOptions, unpackView } from '../../app/model/file-view';
import { useQuery } from '../comparison/use-query';
import { useSettings } from '../settings/store';

export interface AnsweredView {
  /** The file that it shows, which lags behind the one asked for. */
  file: number;
  view?: FileView;
  error?: string;
}

export function useFileView(file: number, as: ViewOptions['as']): AnsweredView | null {
  const ignoreWhitespace = useSettings((settings) => settings.ignoreWhitespace);
  const answer = useQuery('shownFile', { file, as, ignoreWhitespace });
  return useMemo(
    () => answer && { file: answer.question.file, view: answer.value && unpackView(answer.value), error: answer.error },
    [answer],
  );
}
