import { type IpcMainInvokeEvent, ipcMain } from 'electron';
import * as z from 'zod';
import { TareError } from '../app/model/errors';
import type { Call } from '../app/model/ipc/call';
import { CHANNELS } from '../app/model/ipc/channels';
import { type MainCalls, type Queries, mainCalls, queries } from '../app/model/ipc/contract';
import { outcomeOf } from '../app/model/ipc/outcome';
import { knownEnvironment } from '../app/network/environment';
import { handlers } from './handlers';
import { askComparison } from './open-comparison';
import { isFromOurPage } from './security';
import { admitPath } from './sources';

const CALLS = new Map<unknown, Call>(Object.entries({ ...mainCalls, ...queries }));

/** These start a program or a thread, which takes the environment as it is then. */
const NEED_ENVIRONMENT = new Set<unknown>(['openQueue', 'checkSource', 'openInEditor'] satisfies (keyof MainCalls)[]);

function answerCall(name: unknown, raw: unknown): unknown {
  const argument = CALLS.get(name)?.schema.safeParse(raw);
  if (!argument?.success) throw new TareError(`The request ${String(name)} is not part of the contract.`);
  if ((name as string) in queries) return askComparison(name as keyof Queries, argument.data as never);
  const answer = () => handlers[name as keyof MainCalls](argument.data as never);
  // Where it stays unknown, only a request to a registry is refused.
  return NEED_ENVIRONMENT.has(name) ? knownEnvironment().then(answer, answer) : answer();
}

function answerDrop(paths: unknown): unknown {
  return z
    .array(z.string())
    .parse(paths)
    .map((path) => {
      if (path === '') throw new TareError('That is not a file on disk. Save it first, then drop the saved file.');
      return admitPath(path);
    });
}

/** The one door from the page: every request has its sender and its argument checked here. */
export function answerPage(): void {
  const guarded = (answer: (...args: unknown[]) => unknown) => {
    return (event: IpcMainInvokeEvent, ...args: unknown[]) =>
      outcomeOf(() => {
        if (!isFromOurPage(event)) throw new TareError('The request did not come from the Tare window.');
        return answer(...args);
      });
  };
  ipcMain.handle(CHANNELS.call, guarded(answerCall));
  ipcMain.handle(CHANNELS.drop, guarded(answerDrop));
}
