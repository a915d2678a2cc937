import { causeOf } from '../../app/model/errors';
import type { Search, SearchProgress } from '../../app/model/search';
import { loadUnchanged } from '../comparison/store';
import { comparisonPart, keepForBack, openModel } from '../comparison/model';

interface SearchState {
  isOpen: boolean;
  search: Search;
  status: 'idle' | 'running' | 'done' | 'cancelled' | { error: string };
  /** With every hit so far. */
  progress: SearchProgress;
  /** The index of the hit that is shown. */
  current: number;
  /** Counts searches, so that one that has been replaced stops asking. */
  turn: number;
}

const POLL_MS = 60;
const TYPING_MS = 200;
const NOTHING: SearchProgress = { hits: [], searched: 0, total: 0, binary: 0, done: false };

export const useSearch = comparisonPart<SearchState>(() => ({
  isOpen: false,
  search: { text: '', regex: false, matchCase: false, everything: false },
  status: 'idle',
  progress: NOTHING,
  current: -1,
  turn: 0,
}));
keepForBack(useSearch, (left) => {
  useSearch.setState({ ...left, status: left.status === 'running' ? 'cancelled' : left.status });
  if (left.search.everything) void loadUnchanged();
});

const pause = (milliseconds: number) =>
  openModel().whileOpen(new Promise((resolve) => setTimeout(resolve, milliseconds)));

async function run(search: Search, isWanted: () => boolean): Promise<void> {
  const model = openModel();
  await Promise.all([pause(TYPING_MS), search.everything && loadUnchanged()]);
  if (isWanted()) await model.ask('setSearch', { search });
  while (isWanted()) {
    const next = await model.ask('searchProgress', {});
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
  useSearch.setState(({ turn }) => ({ turn: turn + 1 }));
  if (useSearch.getState().status !== 'running') return;
  useSearch.setState({ status: 'cancelled' });
  // It fails only if the comparison has ended, and its search with it.
  openModel()
    .ask('setSearch', { search: null })
    .catch(() => {});
}

export function changeSearch(changes: Partial<Search>): void {
  cancelSearch();
  const { turn } = useSearch.getState();
  const isWanted = () => turn === useSearch.getState().turn;
  const search = { ...useSearch.getState().search, ...changes };
  useSearch.setState({ search, status: search.text === '' ? 'idle' : 'running', progress: NOTHING, current: -1 });
  if (search.text === '') return;
  run(search, isWanted).catch((error: unknown) => {
    if (isWanted()) useSearch.setState({ status: { error: causeOf(error) } });
  });
}

export function closeSearch(): void {
  cancelSearch();
  useSearch.setState({ isOpen: false });
}
