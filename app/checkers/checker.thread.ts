import { setMaxListeners } from 'node:events';
import type { Progress } from '../model/progress';
import { announce, serveJobs } from '../platform/threads/serve';
import type { Question } from './question';
import { answersTo } from './run';

const cancelled = new AbortController();
// Each download listens to it.
setMaxListeners(0, cancelled.signal);

const jobs = {
  ask: (question: Question) => answersTo(question, cancelled.signal, announce<Progress>),
  cancel: () => cancelled.abort(),
};
export type CheckerJobs = typeof jobs;

serveJobs(jobs);
