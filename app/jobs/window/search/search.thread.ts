import type { Pair } from '../../../core/diff/pair';
import { MAX_HITS, type Search, type SearchProgress, patternOf } from '../../../model/search';
import { announce, serveJobs } from '../../../platform/threads/serve';
import { hitsIn } from './hits';

function searchPairs(pairs: Pair[], search: Search): void {
  const pattern = patternOf(search);
  const progress: SearchProgress = { hits: [], searched: 0, total: pairs.length, binary: 0, done: false };

  let room = MAX_HITS;
  for (const [file, pair] of pairs.entries()) {
    const hits = hitsIn(pair, file, pattern, search.everything)?.slice(0, room);
    if (!hits) progress.binary++;
    progress.searched++;
    // At once, since the very next file may be the one on which the pattern runs away.
    if (hits?.length || file % 64 === 0) announce<SearchProgress>({ ...progress, hits: hits ?? [] });
    if ((room -= hits?.length ?? 0) === 0) break;
  }
  announce<SearchProgress>({ ...progress, done: true });
}

const jobs = { searchPairs };
export type SearchJobs = typeof jobs;

serveJobs(jobs);
