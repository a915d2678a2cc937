import { create } from 'zustand';
import { causeOf } from '../../app/model/errors';
import type { Search, SearchProgress } from '../../app/model/search';
import { call } from '../bridge';
import { loadUnchanged, onComparisonChange, useComparison } from '../comparison/store';

interface SearchState {
  isOpen: boolean;
  search: Search;
  status: 'idle' | 'running' | 'done' | 'cancelled' | { error: string };
  /** With every hit so far. */
  progress: SearchProgress;
  /** The index of the hit that is shown. */
  current: number;
}

const POLL_MS = 60;
const TYPING_MS = 200;
const NOTHING: SearchProgress = { hits: [], searched: 0, total: 0, binary: 0, done: false };

export const useSearch = create<SearchState>(() => ({
  isOpen: false,
  search: { text: '', regex: false, matchCase: false, everything: false },
  status: 'idle',
  progress: NOTHING,
  current: -1,
}));

/** Counts searches, so that one that has been replaced stops asking. */
let latest = 0;

onComparisonChange(() => {
  latest++;
  useSearch.setState(useSearch.getInitialState());
});

const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function run(search: Search, isWanted: () => boolean): Promise<void> {
  const comparison = useComparison.getState().id;
  await Promise.all([pause(TYPING_MS), search.everything && loadUnchanged()]);
  if (isWanted()) await call('setSearch', { comparison, search });
  while (isWanted()) {
    const next = await call('searchProgress', { comparison });
    if (!isWanted()) return;
    useSearch.setState(({ progress }) => ({
      progress: { ...next, hits: next.hits.length > 0 ? progress.hits.concat(next.hits) : progress.hits },
      status: next.done ? 'done' : 'running',
    }));
    if (next.done) return;
    await pause(POLL_MS);
  }
}

export function cancelSearch(): void {
  latest++;
  if (useSearch.getState().status !== 'running') return;
  useSearch.setState({ status: 'cancelled' });
  // It fails only if the comparison has ended, and its search with it.
  call('setSearch', { comparison: useComparison.getState().id, search: null }).catch(() => {});
}

export function changeSearch(changes: Partial<Search>): void {
  cancelSearch();
  const turn = latest;
  const search = { ...useSearch.getState().search, ...changes };
  useSearch.setState({ search, status: search.text === '' ? 'idle' : 'running', progress: NOTHING, current: -1 });
  if (search.text === '') return;
  run(search, () => turn === latest).catch((error: unknown) => {
    if (turn === latest) useSearch.setState({ status: { error: causeOf(error) } });
  });
}

export function closeSearch(): void {
  cancelSearch();
  useSearch.setState({ isOpen: false });
}
