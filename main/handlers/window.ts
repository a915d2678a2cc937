import { nativeTheme } from 'electron';
import type { Answers } from '../../app/model/ipc/call';
import type { windowCalls } from '../../app/model/ipc/window';
import { trimCache } from '../../app/store/eviction';
import { folders } from '../../app/runtime/folders';
import { readSettings, saveSettings } from '../../app/store/settings-file';
import { takeWaitingOffer } from '../arguments';
import { enableCommands } from '../menu';
import { closeComparison, warmUp } from '../open-comparison';
import { closeQueue } from '../open-queue';
import { admitPath } from '../sources';
import { askForPaths } from '../file-dialogs';

const WARM_UP_DELAY_MS = 200;

export const windowHandlers: Answers<typeof windowCalls> = {
  async ready() {
    closeComparison();
    closeQueue();
    setTimeout(warmUp, WARM_UP_DELAY_MS);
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
    return filePaths.map(admitPath);
  },
};
