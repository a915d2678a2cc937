// The life of a comparison in the page: it is started, hears from the main process, and is left.
import { causeOf } from '../../app/model/errors';
import type { Events } from '../../app/model/ipc/contract';
import { fromJson } from '../../app/model/ipc/json';
import { type Sides, pathOf } from '../../app/model/report';
import type { Source } from '../../app/model/source';
import { call } from '../bridge';
import { loadFolds, useFolds } from '../folds/store';
import { loadMarks } from '../insights/marks';
import { loadProject } from '../project/store';
import { loadReview, saveFoldedFiles } from '../review/store';
import { showError } from '../shell/notices';
import { type PlaceInComparison, useVisit } from '../shell/visited';
import { useFilter } from '../tree/listed-files';
import { loadContents } from './contents';
import { fileWithPath } from './find-file';
import { type ComparisonModel, openModel, replaceModel, saveForBack } from './model';
import { type Target, jumpTo, useReading } from './position';
import { type ComparisonState, fileAt, stateAfter, useComparison } from './store';

export interface ComparisonRequest extends Partial<Pick<ComparisonState, 'ordered' | 'queueRow'>> {
  sources: Sides<Source>;
}

/** Runs `act` once, as soon as the open comparison has come far enough. */
function when(isReady: (state: ComparisonState) => boolean, act: () => unknown): void {
  const stop = useComparison.subscribe((state) => {
    if (!isReady(state)) return;
    stop();
    act();
  });
}

const hasAllFiles = ({ files, fileCount }: ComparisonState) => files.length === fileCount;
const isCompared = ({ totals }: ComparisonState) => totals !== null;

/** Never resolves if the open comparison fails or is closed first. */
export function whenCompared(): Promise<void> {
  return new Promise((resolve) => (isCompared(useComparison.getState()) ? resolve() : when(isCompared, resolve)));
}

/** Selects a file when it arrives, unless the user has gone to one by then. */
export function selectWhenListed(path: string, target: Target | null = null): void {
  const select = (selected: number) => jumpTo({ selected, target });
  when(hasAllFiles, () => {
    const { jumps, selected } = useReading.getState();
    const changed = useComparison.getState().files.find((file) => pathOf(file) === path);
    if (changed) return selected === null && select(changed.id);
    // The editor falls back on the first file meanwhile, which is no jump.
    return when(isCompared, async () => {
      const file = await fileWithPath(path);
      if (file && useReading.getState().jumps === jumps) select(file.id);
    });
  });
}

/** Keeps what Back needs, and none of the texts. */
function suspend(): void {
  const { sources, ordered, queueRow, files, isReturning } = useComparison.getState();
  const { visit } = useVisit.getState();
  if (!sources || (isReturning && visit.resume)) return;
  const [restore, filter] = [saveForBack(), useFilter.getState()];
  visit.resume = ({ position, path }: PlaceInComparison) => {
    startComparison({ sources, ordered, queueRow }, (model) => {
      useVisit.of(model).setState({ visit });
      useReading.of(model).setState({ view: position.view });
      useComparison.of(model).setState({ isReturning: true });
    });
    if (path !== null) selectWhenListed(path, position.target);
    when(hasAllFiles, () => {
      // A folder may have changed on disk, and the ids of its files with it.
      if (JSON.stringify(useComparison.getState().files) === JSON.stringify(files)) restore();
      useFilter.setState(filter);
      useComparison.setState({ isReturning: false });
    });
  };
}

export function startComparison(
  { sources, ordered = true, queueRow = null }: ComparisonRequest,
  prepare?: (model: ComparisonModel) => void,
): void {
  suspend();
  const model = replaceModel((next) => {
    useComparison.of(next).setState({ sources, ordered, queueRow });
    prepare?.(next);
  });
  useReading.subscribe(({ selected }, before) => {
    const file = selected !== before.selected && fileAt(useComparison.getState(), selected);
    if (file) void model.ask('rememberSelection', { path: pathOf(file) });
  });
  when(isCompared, async () => {
    loadProject(queueRow === null ? 'memory' : 'queue').catch(showError);
    await Promise.all([loadReview(), loadFolds()]);
    if (!model.signal.aborted) void Promise.all([loadContents(), loadMarks()]);
    const { summary } = useFolds.getState();
    if (summary && !model.signal.aborted) await saveFoldedFiles(summary);
  });
  model
    .ask('compare', { ...sources, ordered })
    .catch((error: unknown) => useComparison.setState({ error: causeOf(error) }));
}

export function endComparison(): void {
  if (!useComparison.getState().sources) return;
  suspend();
  replaceModel();
  void call('closeComparison', undefined);
}

export function hearComparison({ comparison, events }: Events['comparison']): void {
  if (comparison !== openModel().id) return;
  for (const event of fromJson(events)) useComparison.setState((state) => stateAfter(state, event));
}
