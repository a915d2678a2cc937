import { TareError } from '../../app/model/errors';
import type { Answers } from '../../app/model/ipc/call';
import type { projectCalls } from '../../app/model/ipc/project';
import { folders } from '../../app/runtime/folders';
import { readSettings, saveSettings } from '../../app/store/settings-file';
import { saveEditor, startEditor } from '../editor';
import { askForPaths } from '../file-dialogs';
import { askComparison, giveProject, projectOfComparison } from '../open-comparison';
import { openedQueue } from '../open-queue';

function remember(key: string, folder: string | null): void {
  const { [key]: _, ...others } = readSettings(folders().settingsFile).projects;
  saveSettings(folders().settingsFile, { projects: folder === null ? others : { ...others, [key]: folder } });
}

export const projectHandlers: Answers<typeof projectCalls> = {
  async setProject({ comparison, from }) {
    const key = await askComparison('packageKey', { comparison });
    if (from === 'dialog') {
      const [chosen] = await askForPaths({ title: 'Choose the folder of your project', properties: ['openDirectory'] });
      if (chosen === undefined) return projectOfComparison(comparison);
      remember(key, chosen);
    } else if (from === 'nowhere') remember(key, null);
    const ofQueue = from === 'queue' ? openedQueue()?.project?.folder : undefined;
    giveProject(comparison, ofQueue ?? readSettings(folders().settingsFile).projects[key] ?? null);
    return projectOfComparison(comparison);
  },

  openInEditor({ comparison, path, line }) {
    const folder = projectOfComparison(comparison);
    if (folder === null) throw new TareError('This comparison has no project.');
    return startEditor(folder, path, line);
  },

  saveEditor,
};
