import { useEffect, useState } from 'react';
import { causeOf } from '../../app/model/errors';
import type { ArgumentOf, ResultOf } from '../../app/model/ipc/call';
import type { MainCalls } from '../../app/model/ipc/contract';
import { call } from '../bridge';
import { openModel } from './model';

type ErrandName = 'timeline' | 'walkTimeline' | 'traceChange' | 'checkSource';

/**
 * Has the main process do long work while the component is on screen, and anew when the question changes. A null
 * question asks nothing. The result is null until the work ends.
 */
export function useErrand<Name extends ErrandName>(
  name: Name,
  question: Omit<ArgumentOf<MainCalls[Name]>, 'comparison'> | null,
): { value?: ResultOf<MainCalls[Name]>; error?: string } | null {
  const key = JSON.stringify(question);
  const [answer, setAnswer] = useState<{ key: string; value?: ResultOf<MainCalls[Name]>; error?: string } | null>(null);

  useEffect(() => {
    const asked = JSON.parse(key) as never;
    if (asked === null) return undefined;
    let isRunning = true;
    const settle = (outcome: object) => {
      if (isRunning) setAnswer({ key, ...outcome });
      isRunning = false;
    };
    openModel()
      .ask(name, asked)
      .then(
        (value) => settle({ value }),
        (error: unknown) => settle({ error: causeOf(error) }),
      );
    return () => {
      if (isRunning) void call('stopErrand', undefined);
      isRunning = false;
      setAnswer(null);
    };
  }, [name, key]);

  return answer?.key === key ? answer : null;
}
