import type { Comparison } from '../../../../core/comparison';
import { TareError } from '../../../../model/errors';
import type { Answers } from '../../../../model/ipc/call';
import type { searchQueries } from '../../../../model/ipc/search';
import { type RunningSearch, startSearch } from '../../search/running-search';

let search: RunningSearch | null = null;

export const searchAnswers: Answers<typeof searchQueries, Comparison> = {
  setSearch(request, { pairs, unchanged }) {
    search?.stop();
    search = null;
    if (request.search)
      search = startSearch(request.search.everything ? [...pairs, ...unchanged] : pairs, request.search);
  },
  searchProgress() {
    if (!search) throw new TareError('No search is running.');
    return search.take();
  },
};
