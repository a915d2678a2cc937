import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Entry } from '../archive/entry';
import { causeOf } from '../model/errors';
import { KIB } from '../model/limits';
import { builtPath } from '../runtime/paths';
import { type Parsed, parseEntry } from './roles';

/** Less than this is parsed sooner than a thread starts. */
const BYTES_PER_THREAD = 256 * KIB;
const MAX_THREADS = 4;
/** A thread holds this many files, so that it is not idle while its owner is busy. */
const FILES_PER_THREAD = 6;

export interface ParserPool {
  parse(entry: Entry): Promise<Parsed>;
  close(): void;
}

interface Job {
  entry: Entry;
  resolve(parsed: Parsed): void;
}

/** Parses about `bytes` of source on threads of its own. A file that brings a parser down costs only that file. */
export function parserPool(bytes: number): ParserPool {
  const size = Math.min(MAX_THREADS, availableParallelism(), Math.floor(bytes / BYTES_PER_THREAD));
  if (size === 0) return { parse: parseEntry, close() {} };
  const waiting: Job[] = [];
  const threads = new Map<Worker, Job[]>();
  const load = (jobs: Job[]) => jobs.reduce((sum, { entry }) => sum + entry.size, 0);

  function startThread(): void {
    const jobs: Job[] = [];
    const thread = new Worker(builtPath('node', 'roles.thread.cjs'));
    threads.set(thread, jobs);
    thread.on('message', (parsed: Parsed) => {
      jobs.shift()!.resolve(parsed);
      dispatch();
    });
    thread.on('error', (error) => {
      threads.delete(thread);
      jobs.shift()?.resolve(`its parser failed (${causeOf(error)})`);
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
      thread.postMessage(jobs.at(-1)!.entry);
    }
  }

  return {
    parse: (entry) =>
      new Promise((resolve) => {
        waiting.push({ entry, resolve });
        dispatch();
      }),
    close() {
      waiting.length = 0;
      for (const thread of threads.keys()) void thread.terminate();
    },
  };
}
