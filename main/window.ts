import { BrowserWindow, nativeTheme, screen } from 'electron';
import { CHANNELS } from '../app/model/ipc/channels';
import type { Events } from '../app/model/ipc/contract';
import type { Settings } from '../app/model/settings';
import { builtPath } from '../app/platform/paths';
import { folders } from '../app/platform/system/folders';
import { readSettings, saveSettings } from '../app/platform/store/settings-file';
import { PAGE_URL, WEB_PREFERENCES } from './security';

/** Keeps a page that crashes as it starts from taking all of a processor. */
const RELOAD_DELAY_MS = 500;

let window: BrowserWindow | undefined;
let waitingProblem: string | null = null;

export function mainWindow(): BrowserWindow {
  return window!;
}

export function send<Name extends keyof Events>(name: Name, payload: Events[Name]): void {
  if (window && !window.isDestroyed()) window.webContents.send(CHANNELS.event, name, payload);
}

/** The remembered size, and the remembered place too unless its display has gone. */
function initialBounds(saved: Settings['window']): Partial<Electron.Rectangle> {
  if (!saved) return { width: 1280, height: 800 };
  const { x, y, width, height } = saved;
  const area = screen.getDisplayMatching({ x, y, width, height }).workArea;
  const onScreen = x + width > area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
  return onScreen ? { x, y, width, height } : { width, height };
}

function rememberBounds(closing: BrowserWindow): void {
  try {
    saveSettings(folders().settingsFile, {
      window: { ...closing.getNormalBounds(), maximized: closing.isMaximized() },
    });
  } catch {
    // A data folder that cannot be written must not keep the window from closing.
  }
}

/** Tells the user of a failure that no request was waiting for, as soon as there is a page to tell it on. */
export function reportProblem(message: string): void {
  if (window && !window.webContents.isLoading() && !window.webContents.isCrashed()) send('problem', message);
  else waitingProblem = waitingProblem === null ? message : `${waitingProblem} ${message}`;
}

function reloadAfterCrash(crashed: BrowserWindow, reason: string): void {
  if (reason === 'clean-exit' || crashed.isDestroyed()) return;
  waitingProblem = `The window stopped unexpectedly (${reason}) and was started again. Your history, marks and notes are kept.`;
  setTimeout(() => crashed.isDestroyed() || crashed.reload(), RELOAD_DELAY_MS);
}

export function createWindow(): void {
  const settings = readSettings(folders().settingsFile);
  nativeTheme.themeSource = settings.theme;
  const created = new BrowserWindow({
    ...initialBounds(settings.window),
    minWidth: 720,
    minHeight: 480,
    title: 'Tare',
    icon: builtPath('icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16181d' : '#ffffff',
    webPreferences: WEB_PREFERENCES,
  });
  if (settings.window?.maximized) created.maximize();
  created.on('close', () => rememberBounds(created));
  created.webContents.on('render-process-gone', (_, { reason }) => reloadAfterCrash(created, reason));
  created.webContents.on('did-finish-load', () => {
    if (waitingProblem !== null) send('problem', waitingProblem);
    waitingProblem = null;
  });
  void created.loadURL(PAGE_URL);
  window = created;
}

export function raiseWindow(): void {
  if (window?.isMinimized()) window.restore();
  window?.focus();
}
