import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Entry } from '../archive/entry';
import { causeOf } from '../model/errors';
import { KIB } from '../model/limits';
import { builtPath } from '../runtime/paths';
import { type Parsed, parseVersions } from './roles';

/** Less than this is parsed sooner than a thread starts. */
const BYTES_PER_THREAD = 256 * KIB;
const MAX_THREADS = 4;
/** A thread holds this many files, so that it is not idle while its owner is busy. */
const FILES_PER_THREAD = 6;

export interface ParserPool {
  /** Takes the versions of one file. */
  parse(entries: Entry[]): Promise<Parsed[]>;
  close(): void;
}

interface Job {
  entries: Entry[];
  resolve(parsed: Parsed[]): void;
}

/** Parses about `bytes` of source on threads of its own. A file that brings a parser down costs only that file. */
export function parserPool(bytes: number): ParserPool {
  // One core is left for this thread and the API's.
  const size = Math.min(MAX_THREADS, Math.max(1, availableParallelism() - 1), Math.floor(bytes / BYTES_PER_THREAD));
  if (size === 0) return { parse: parseVersions, close() {} };
  const waiting: Job[] = [];
  const threads = new Map<Worker, Job[]>();
  const load = (jobs: Job[]) => jobs.reduce((sum, { entries }) => sum + entries[0]!.size, 0);

  function startThread(): void {
    const jobs: Job[] = [];
    const thread = new Worker(builtPath('node', 'roles.thread.cjs'));
    threads.set(thread, jobs);
    thread.on('message', (parsed: Parsed[]) => {
      jobs.shift()!.resolve(parsed);
      dispatch();
    });
    thread.on('error', (error) => {
      threads.delete(thread);
      const fatal = jobs.shift();
      fatal?.resolve(fatal.entries.map(() => `its parser failed (${causeOf(error)})`));
      waiting.unshift(...jobs);
      dispatch();
    });
  }

  function dispatch(): void {
    while (waiting.length > 0) {
      if (threads.size < size) startThread();
      const [thread, jobs] = [...threads].reduce((a, b) => (load(b[1]) < load(a[1]) ? b : a));
      if (jobs.length >= FILES_PER_THREAD) return;
      jobs.push(waiting.shift()!);
      thread.postMessage(jobs.at(-1)!.entries);
    }
  }

  return {
    parse: (entries) =>
      new Promise((resolve) => {
        waiting.push({ entries, resolve });
        dispatch();
      }),
    close() {
      waiting.length = 0;
      for (const thread of threads.keys()) void thread.terminate();
    },
  };
}
