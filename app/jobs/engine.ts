// The engine behind the library, the command line and the window. A job's code is loaded when it first runs.
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { TareError } from '../model/errors';
import type { Ending, JobOptions, Output, Printing, Tare, TareOptions } from '../model/jobs';
import type { OnProgress } from '../model/progress';
import { within } from '../platform/system/surroundings';

/** What a job has of the engine that runs it. */
export interface Job {
  /** The whole path of one that the user gave. */
  pathOf(given: string): string;
  signal: AbortSignal;
  isOffline: boolean;
  onProgress: OnProgress;
  notice(message: string): void;
}

export interface Engine extends Tare {
  /** Runs any work with this engine's data folder and registries, until the engine is closed. */
  run<Answer>(work: (job: Job) => Answer | Promise<Answer>, options?: JobOptions): Promise<Answer>;
}

/** The library's data is the command line's JSON, so the two cannot differ. */
async function asData<Data>(print: (output: Output<'json'>) => Promise<Ending>): Promise<Data & Ending> {
  const chunks: Uint8Array[] = [];
  const ending = await print({ format: 'json', write: (chunk) => void chunks.push(Buffer.from(chunk)) });
  return { ...(JSON.parse(Buffer.concat(chunks).toString()) as Data), ...ending };
}

export function openEngine(options: TareOptions = {}): Engine {
  const { onProgress = () => {}, onNotice = () => {} } = options;
  const cwd = resolve(options.cwd ?? homedir());
  const given = options.env ?? process.env;
  const env = options.home === undefined ? given : { ...given, TARE_HOME: options.home };
  const closing = new AbortController();

  const run: Engine['run'] = async (work, { signal: own, offline } = {}) => {
    const signal = own ? AbortSignal.any([closing.signal, own]) : closing.signal;
    const isOffline = Boolean(offline ?? options.offline);
    const job = { pathOf: (path: string) => resolve(cwd, path), signal, isOffline, onProgress, notice: onNotice };
    signal.throwIfAborted();
    try {
      return await within({ env, cwd, signal }, () => work(job));
    } finally {
      // Whatever a cancelled job made of its end, the caller hears that it was cancelled.
      signal.throwIfAborted();
    }
  };

  const print: Printing = {
    diff: (before, after, asked, output) =>
      run(async (job) => (await import('./diff')).diff({ old: before, new: after }, asked, output, job), asked),
    upgrades: (asked, output) => run(async (job) => (await import('./upgrades')).upgrades(asked, output, job), asked),
    outdated: (asked, output) => run(async (job) => (await import('./outdated')).outdated(asked, output, job), asked),
    log: (before, after, asked, output) =>
      run(async (job) => (await import('./log')).log({ old: before, new: after }, asked, output, job), asked),
    source: (side, asked, output) =>
      run(async (job) => (await import('./source')).source(side, asked, output, job), asked),
  };

  return {
    diff: (before, after, asked = {}) => asData((output) => print.diff(before, after, asked, output)),
    upgrades: (asked) => asData((output) => print.upgrades(asked, output)),
    outdated: (asked = {}) => asData((output) => print.outdated(asked, output)),
    log: (before, after, asked = {}) => asData((output) => print.log(before, after, asked, output)),
    source: (side, asked) => asData((output) => print.source(side, asked, output)),
    print,
    run,
    close: () => closing.abort(new TareError('Tare was closed.')),
  };
}
