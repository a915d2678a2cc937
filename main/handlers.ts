import { nativeTheme } from 'electron';
import { TareError } from '../app/model/errors';
import type { Answers } from '../app/model/ipc/call';
import type { desktopCalls } from '../app/model/ipc/contract';
import { trimCache } from '../app/platform/store/eviction';
import { folders } from '../app/platform/system/folders';
import { readSettings, saveSettings } from '../app/platform/store/settings-file';
import { takeWaitingOffer } from './arguments';
import { saveEditor, startEditor } from './editor';
import { askForPaths } from './file-dialogs';
import { jobs } from './jobs';
import { enableCommands } from './menu';

const WARM_UP_DELAY_MS = 200;

export const desktopAnswers: Answers<typeof desktopCalls> = {
  async ready() {
    void jobs.closeAll();
    setTimeout(() => jobs.warmUp(), WARM_UP_DELAY_MS);
    return { settings: readSettings(folders().settingsFile), offer: await takeWaitingOffer() };
  },

  saveSettings(changes) {
    const { theme } = changes;
    if (theme === 'system' || theme === 'light' || theme === 'dark') nativeTheme.themeSource = theme;
    saveSettings(folders().settingsFile, changes);
    if ('cacheLimitMegabytes' in changes) trimCache();
  },

  enableCommands,

  async choose({ kind }) {
    const filePaths = await askForPaths({
      title: kind === 'folder' ? 'Choose a folder' : 'Choose one or two archives or lockfiles',
      properties: [kind === 'folder' ? 'openDirectory' : 'openFile', 'multiSelections'],
    });
    return filePaths.map(jobs.chosen.admitPath);
  },

  openInEditor({ comparison, path, line }) {
    const { project } = jobs.comparison(comparison);
    if (project === null) throw new TareError('This comparison has no project.');
    return startEditor(project, path, line);
  },

  openProjectPlace({ path, line }) {
    const folder = jobs.queue?.folder;
    if (folder === undefined) throw new TareError('No project is open.');
    return startEditor(folder, path, line);
  },

  saveEditor,
};
