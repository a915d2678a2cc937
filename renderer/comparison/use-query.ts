import { useEffect, useState } from 'react';
import { causeOf } from '../../app/model/errors';
import type { ArgumentOf, ResultOf } from '../../app/model/ipc/call';
import type { Queries } from '../../app/model/ipc/contract';
import { call } from '../bridge';
import { useComparison } from './store';

type Question<Name extends keyof Queries> = Omit<ArgumentOf<Queries[Name]>, 'comparison'>;

export interface Answer<Name extends keyof Queries> {
  /** What was asked. Until the next answer arrives, the last one stays, so that nothing flickers. */
  question: Question<Name>;
  value?: ResultOf<Queries[Name]>;
  error?: string;
}

/** Asks the open comparison's worker, again whenever the question changes. Null until the first answer. */
export function useQuery<Name extends keyof Queries>(name: Name, question: Question<Name>): Answer<Name> | null {
  const comparison = useComparison((state) => state.id);
  const key = JSON.stringify(question);
  const [answer, setAnswer] = useState<(Answer<Name> & { comparison: number }) | null>(null);

  useEffect(() => {
    let wanted = true;
    const asked = JSON.parse(key) as Question<Name>;
    const settle = (result: Omit<Answer<Name>, 'question'>) =>
      wanted && setAnswer({ comparison, question: asked, ...result });
    call(name, { ...asked, comparison } as never).then(
      (value) => settle({ value: value as ResultOf<Queries[Name]> }),
      (error: unknown) => settle({ error: causeOf(error) }),
    );
    return () => void (wanted = false);
  }, [name, key, comparison]);

  return answer?.comparison === comparison ? answer : null;
}
