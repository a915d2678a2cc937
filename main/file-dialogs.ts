// The system's dialogs for files. Electron starts each in Downloads, so Tare remembers where they were.
import { dirname, join } from 'node:path';
import { dialog } from 'electron';
import { folders } from '../app/platform/system/folders';
import { readSettings, saveSettings } from '../app/platform/store/settings-file';
import { mainWindow } from './window';

function remember(key: 'openFolder' | 'saveFolder', path: string): void {
  try {
    saveSettings(folders().settingsFile, { [key]: dirname(path) });
  } catch {
    // A data folder that cannot be written has been reported, and must not cost the user the choice.
  }
}

export async function askForPaths(options: Electron.OpenDialogOptions): Promise<string[]> {
  const defaultPath = readSettings(folders().settingsFile).openFolder || undefined;
  const { filePaths } = await dialog.showOpenDialog(mainWindow(), { ...options, defaultPath });
  if (filePaths[0]) remember('openFolder', filePaths[0]);
  return filePaths;
}

/** Null if the user chose no place. */
export async function askWhereToSave(name: string, filter: Electron.FileFilter): Promise<string | null> {
  const defaultPath = join(readSettings(folders().settingsFile).saveFolder, name);
  const { canceled, filePath } = await dialog.showSaveDialog(mainWindow(), { defaultPath, filters: [filter] });
  if (canceled) return null;
  remember('saveFolder', filePath);
  return filePath;
}
