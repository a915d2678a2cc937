import { causeOf } from '../../app/model/errors';
import { fromJson } from '../../app/model/ipc/json';
import type { YourCode } from '../../app/model/ipc/project';
import type { ProjectPlace, ReachedFile } from '../../app/model/project';
import { call } from '../bridge';
import { comparisonPart, openModel } from '../comparison/model';
import { useSettings } from '../settings/store';
import { showDialog } from '../shell/dialogs';
import { showError, showNotice } from '../shell/notices';

type Origin = 'queue' | 'memory' | 'dialog' | 'nowhere';

interface ProjectState {
  folder: string | null;
  from: Origin;
  /** Null while the folder is being searched. */
  found: YourCode | null;
  error: string | null;
  /** By file id. Null unless the project's reach is known. */
  reached: ReadonlyMap<number, ReachedFile> | null;
}

const UNSEARCHED = { found: null, error: null, reached: null };

export const useProject = comparisonPart<ProjectState>(() => ({ folder: null, from: 'memory', ...UNSEARCHED }));

export async function loadProject(from: Origin): Promise<void> {
  const model = openModel();
  const folder = await model.ask('setProject', { from });
  // The dialog was cancelled, or the same folder was chosen and is searched afresh.
  const isSame = from === 'dialog' && folder === useProject.getState().folder;
  useProject.setState({ folder, ...(!isSame && { from, ...UNSEARCHED }) });
  if (folder === null) return;
  const outcome = await model.ask('yourCode', {}).then(
    (json) => ({ found: fromJson(json), error: null }),
    (error: unknown) => ({ found: null, error: causeOf(error) }),
  );
  if (useProject.getState().folder !== folder) return;
  const reach = outcome.found?.impact.uses.length ? outcome.found.impact.reach : null;
  useProject.setState({ ...outcome, reached: reach && new Map(reach.files.map((each) => [each.file, each])) });
}

function withEditor(open: () => Promise<void>): void {
  if (useSettings.getState().editor.length > 0) return void open().catch(showError);
  showNotice({ kind: 'info', message: 'Name your editor first. Tare then opens your files in it.' });
  showDialog({ kind: 'settings' });
}

export const openOwnPlace = ({ path, line }: ProjectPlace) =>
  withEditor(() => openModel().ask('openInEditor', { path, line }));

/** A place in the project whose screen is open. */
export const openQueuePlace = ({ path, line }: ProjectPlace) =>
  withEditor(() => call('openProjectPlace', { path, line }));
