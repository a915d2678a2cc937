import type { Pair } from '../../../core/diff/pair';
import { TareError, causeOf } from '../../../model/errors';
import { type Search, type SearchProgress, patternOf } from '../../../model/search';
import { openPool } from '../../../platform/threads/pool';
import type { SearchJobs } from './search.thread';

export interface RunningSearch {
  /** How far it has come, with the hits that have not been taken yet. */
  take(): SearchProgress;
  stop(): void;
}

/** Searches on a thread of its own: ending that thread is the only way to stop a regular expression midway. */
export function startSearch(pairs: Pair[], search: Search): RunningSearch {
  // A pattern that is none fails here, and not later in the thread.
  patternOf(search);
  let progress: SearchProgress = { hits: [], searched: 0, total: pairs.length, binary: 0, done: false };
  let failure: unknown;
  const pool = openPool<SearchJobs>('search', { size: 1 });
  const onEvent = (next: SearchProgress) => void (progress = { ...next, hits: progress.hits.concat(next.hits) });
  pool.run('searchPairs', [pairs, search], { onEvent }).catch((error: unknown) => (failure = error));
  return {
    take() {
      if (failure) throw new TareError(`The search stopped: ${causeOf(failure)}`);
      return { ...progress, hits: progress.hits.splice(0) };
    },
    stop: pool.stop,
  };
}
