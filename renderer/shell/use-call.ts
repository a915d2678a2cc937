import { useEffect, useState } from 'react';
import { causeOf } from '../../app/model/errors';
import type { ArgumentOf, ResultOf } from '../../app/model/ipc/call';
import type { MainCalls } from '../../app/model/ipc/contract';
import { call } from '../bridge';

/** Asks the main process, and again when the argument changes or on `reload`. The last answer stays until the next. */
export function useCall<Name extends keyof MainCalls>(name: Name, argument: ArgumentOf<MainCalls[Name]>) {
  const [answer, setAnswer] = useState<{ value?: ResultOf<MainCalls[Name]>; error?: string }>({});
  const [round, setRound] = useState(0);
  const key = JSON.stringify({ argument, round });

  useEffect(() => {
    let wanted = true;
    call(name, (JSON.parse(key) as { argument: never }).argument).then(
      (value) => wanted && setAnswer({ value: value as ResultOf<MainCalls[Name]> }),
      (error: unknown) => wanted && setAnswer({ error: causeOf(error) }),
    );
    return () => void (wanted = false);
  }, [name, key]);

  return { ...answer, reload: () => setRound((count) => count + 1) };
}
