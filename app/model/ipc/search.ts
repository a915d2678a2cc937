import { type SearchProgress, searchSchema } from '../search';
import { takes } from './call';
import { inComparison } from './comparison';

export const searchQueries = {
  /** Ends the search that is running, and starts another unless `search` is null. */
  setSearch: takes(inComparison.extend({ search: searchSchema.nullable() })).returns(),
  searchProgress: takes(inComparison).returns<SearchProgress>(),
};
