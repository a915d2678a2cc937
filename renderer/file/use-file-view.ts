import { useEffect, useState } from 'react';
import { causeOf } from '../../app/model/errors';
import type { FileView, ViewOptions } from '../../app/model/file-view';
import { useComparison } from '../comparison/store';
import { useSettings } from '../settings/store';
import { fetchView } from './fetch-view';

export interface AnsweredView {
  /** The file that it shows. The last answer stays until the next arrives, so that nothing flickers. */
  file: number;
  ignoreWhitespace: boolean;
  view?: FileView;
  error?: string;
}

export function useFileView(file: number, as: ViewOptions['as']): AnsweredView | null {
  const ignoreWhitespace = useSettings((settings) => settings.ignoreWhitespace);
  const [answer, setAnswer] = useState<AnsweredView | null>(null);
  useEffect(() => {
    let wanted = true;
    fetchView(useComparison.getState().id, file, { as, ignoreWhitespace }).then(
      (view) => wanted && setAnswer({ file, ignoreWhitespace, view }),
      (error: unknown) => wanted && setAnswer({ file, ignoreWhitespace, error: causeOf(error) }),
    );
    return () => void (wanted = false);
  }, [file, as, ignoreWhitespace]);
  return answer;
}
