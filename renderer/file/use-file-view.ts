import { useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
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
    // At once, or the editor would start on the text only after a frame of the header alone.
    const settle = (result: Pick<AnsweredView, 'view' | 'error'>) =>
      wanted && flushSync(() => setAnswer({ file, ignoreWhitespace, ...result }));
    fetchView(useComparison.getState().id, file, { as, ignoreWhitespace }).then(
      (view) => settle({ view }),
      (error: unknown) => settle({ error: causeOf(error) }),
    );
    return () => void (wanted = false);
  }, [file, as, ignoreWhitespace]);
  return answer;
}
