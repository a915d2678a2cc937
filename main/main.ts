import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Menu, app } from 'electron';
import { PYRIGHT_SWITCH, becomePyright } from '../app/checkers/python/program';
import { causeOf } from '../app/model/errors';
import { builtPath } from '../app/platform/paths';
import { folders, makeFolder } from '../app/platform/system/folders';
import { removeTemporaryFolders } from '../app/platform/system/temporary';
import { onReviewsSetAside } from '../app/platform/store/review-database';
import { readNetworkSettings } from '../app/registry/settings';
import { offerSides, sideArguments } from './arguments';
import { commandArguments, runCommandLine } from './command-line';
import { answerPage } from './ipc';
import { jobs } from './jobs';
import { installMenu } from './menu';
import { harden } from './security';
import { adoptShellEnvironment } from './shell-environment';
import { createWindow, raiseWindow, reportProblem } from './window';

function checkSettings(): void {
  try {
    readNetworkSettings();
  } catch (error) {
    reportProblem(`${causeOf(error)}. Until then no registry is asked.`);
  }
}

function start(): void {
  harden();
  adoptShellEnvironment();
  answerPage();
  onReviewsSetAside(reportProblem);
  checkSettings();
  Menu.setApplicationMenu(null);
  offerSides(sideArguments(), process.cwd(), true);

  app.on('second-instance', (_event, _argv, cwd, names) => {
    offerSides(names as string[], cwd, true);
    raiseWindow();
  });
  app.on('open-file', (event, path) => {
    event.preventDefault();
    offerSides([path], process.cwd(), false);
  });
  app.on('open-url', (event, link) => {
    event.preventDefault();
    offerSides([link], process.cwd(), true);
  });
  // A thread that is ended while it lists a project cannot remove its own folder.
  process.once('exit', removeTemporaryFolders);
  // A checkout has no program that the system could start.
  if (app.isPackaged) app.setAsDefaultProtocolClient('tare');
  // Dropped files may still be on their way into the cache.
  app.once('will-quit', (event) => {
    event.preventDefault();
    void jobs.closeAll().then(() => setImmediate(() => app.quit()));
  });
  app.on('window-all-closed', () => app.quit());
  app.once('ready', () => {
    app.setAboutPanelOptions({
      applicationName: 'Tare',
      applicationVersion: app.getVersion(),
      iconPath: builtPath('icon.png'),
    });
    installMenu();
    createWindow();
  });
}

/** Chromium's own files. It cannot start without a place for them, so a data folder that cannot be written gets a stand-in. */
function chromiumFolder(name: string): string {
  const { data } = folders();
  try {
    makeFolder(join(data, name));
    writeFileSync(join(data, name, 'writable'), 'yes');
    return join(data, name);
  } catch (error) {
    reportProblem(
      `The data folder ${data} cannot be written: ${causeOf(error)}. You can compare files, but nothing will be saved.`,
    );
    const standIn = mkdtempSync(join(tmpdir(), 'tare-'));
    process.on('exit', () => rmSync(standIn, { recursive: true, force: true }));
    return standIn;
  }
}

function openWindow(): void {
  // Electron's own handler would block the app behind a dialog with a stack trace.
  process.on('uncaughtException', (error) => {
    console.error(error);
    reportProblem(`Something went wrong: ${causeOf(error)}`);
  });
  // The lock lives in Chromium's folder, so each data folder has one window.
  app.setPath('userData', chromiumFolder('chromium'));
  if (app.requestSingleInstanceLock(sideArguments())) start();
  else app.quit();
}

const command = commandArguments();
if (app.isPackaged && process.argv[1] === PYRIGHT_SWITCH) {
  app.dock?.hide();
  becomePyright();
} else if (command) {
  // Apart from the files of a window that may be open.
  app.setPath('userData', chromiumFolder('chromium-commands'));
  void runCommandLine(command);
} else openWindow();
