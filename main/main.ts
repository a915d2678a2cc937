import { join } from 'node:path';
import { Menu, app } from 'electron';
import { builtPath } from '../app/runtime/paths';
import { folders } from '../app/store/folders';
import { offerSides, sideArguments } from './arguments';
import { answerPage } from './ipc';
import { installMenu } from './menu';
import { closeComparison, whenRecorded } from './open-comparison';
import { harden } from './security';
import { createWindow, raiseWindow } from './window';

function start(): void {
  harden();
  answerPage();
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
  // A checkout has no program that the system could start.
  if (app.isPackaged) app.setAsDefaultProtocolClient('tare');
  // Dropped files may still be on their way into the cache.
  app.once('will-quit', (event) => {
    event.preventDefault();
    closeComparison();
    void whenRecorded().then(() => setImmediate(() => app.quit()));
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

// The lock lives in Chromium's folder, so each data folder has one window.
app.setPath('userData', join(folders().data, 'chromium'));
if (app.requestSingleInstanceLock(sideArguments())) start();
else app.quit();
