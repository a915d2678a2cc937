// Opens a line of the user's project in the editor that they named. The system's opener could run the file instead.
import { realpathSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { dialog } from 'electron';
import { KNOWN_EDITORS, commandFor, commandText } from '../app/model/editor';
import { TareError, naming } from '../app/model/errors';
import { visible } from '../app/model/wording';
import { knownEnvironment } from '../app/platform/network/environment';
import { launchEditor } from '../app/platform/system/editor';
import { folders } from '../app/platform/system/folders';
import { readSettings, saveSettings } from '../app/platform/store/settings-file';
import { mainWindow } from './window';

export async function startEditor(folder: string, path: string, line: number): Promise<void> {
  const { editor } = readSettings(folders().settingsFile);
  if (editor.length === 0) throw new TareError('No editor is set. Name one in Settings.');
  const file = await naming(path, () => realpathSync(resolve(folder, path)));
  if (!file.startsWith(realpathSync(folder) + sep)) throw new TareError(`${path} lies outside the project.`);
  const [program, ...args] = commandFor(editor, file, line);
  // Started from the Dock, Tare has the shell's PATH only after this. Without it, the usual places are still tried.
  await knownEnvironment().catch(() => {});
  await naming(`The editor ${program}, from Settings, could not be started`, () => launchEditor(program!, args));
}

async function isConfirmed(text: string): Promise<boolean> {
  if (text === '' || Object.values(KNOWN_EDITORS).includes(text)) return true;
  const { response } = await dialog.showMessageBox(mainWindow(), {
    message: 'Run this command to open your files?',
    detail: visible(text),
    buttons: ['Cancel', 'Use This Command'],
    cancelId: 0,
  });
  return response === 1;
}

/** The page shows a package's text, so it cannot choose a program to run unless the user agrees outside it. */
export async function saveEditor(command: string[]): Promise<string[]> {
  if (await isConfirmed(commandText(command))) saveSettings(folders().settingsFile, { editor: command });
  return readSettings(folders().settingsFile).editor;
}
