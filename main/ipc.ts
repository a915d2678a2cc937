import { type IpcMainInvokeEvent, ipcMain } from 'electron';
import * as z from 'zod';
import { TareError } from '../app/model/errors';
import type { Call } from '../app/model/ipc/call';
import { CHANNELS } from '../app/model/ipc/channels';
import {
  type JobCalls,
  type MainCalls,
  type Queries,
  desktopCalls,
  jobCalls,
  queries,
} from '../app/model/ipc/contract';
import { outcomeOf } from '../app/model/ipc/outcome';
import { knownEnvironment } from '../app/platform/network/environment';
import { desktopAnswers } from './handlers';
import { engine, jobs } from './jobs';
import { isFromOurPage } from './security';

const CALLS = new Map<unknown, Call>(Object.entries({ ...desktopCalls, ...jobCalls, ...queries }));

/** These start a program or a thread, which takes the environment as it is then. */
const NEED_ENVIRONMENT = new Set<unknown>(['openQueue', 'checkSource', 'openInEditor'] satisfies (keyof MainCalls)[]);

function answerCall(name: unknown, raw: unknown): unknown {
  const argument = CALLS.get(name)?.schema.safeParse(raw);
  if (!argument?.success) throw new TareError(`The request ${String(name)} is not part of the contract.`);
  const data = argument.data as never;
  if ((name as string) in queries)
    return jobs.comparison((data as { comparison: number }).comparison).ask(name as keyof Queries, data);
  const answer = () =>
    (name as string) in jobCalls
      ? jobs.answer(name as keyof JobCalls, data)
      : desktopAnswers[name as keyof typeof desktopCalls](data);
  // Where it stays unknown, only a request to a registry is refused.
  return NEED_ENVIRONMENT.has(name) ? knownEnvironment().then(answer, answer) : answer();
}

function answerDrop(paths: unknown): unknown {
  return z
    .array(z.string())
    .parse(paths)
    .map((path) => {
      if (path === '') throw new TareError('That is not a file on disk. Save it first, then drop the saved file.');
      return jobs.chosen.admitPath(path);
    });
}

/** The one door from the page: every request has its sender and its argument checked here. */
export function answerPage(): void {
  const guarded = (answer: (...args: unknown[]) => unknown) => {
    return (event: IpcMainInvokeEvent, ...args: unknown[]) =>
      outcomeOf(() => {
        if (!isFromOurPage(event)) throw new TareError('The request did not come from the Tare window.');
        return engine.run(() => answer(...args));
      });
  };
  ipcMain.handle(CHANNELS.call, guarded(answerCall));
  ipcMain.handle(CHANNELS.drop, guarded(answerDrop));
}
