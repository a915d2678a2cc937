import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';
import { TareError, causeOf } from '../model/errors';
import { CONDA_ELECTRON_VERSION, installFromConda } from './conda-electron';
import { ensureLibraries, hasProgram } from './system-packages';

const DOWNLOAD_TIMEOUT_MS = 300_000;
const EXECUTABLES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Electron.app/Contents/MacOS/Electron',
  win32: 'electron.exe',
};

function downloadedInto(packageFolder: string): string | null {
  const pointer = join(packageFolder, 'path.txt');
  const executable = existsSync(pointer) ? join(packageFolder, 'dist', readFileSync(pointer, 'utf8')) : null;
  return executable && existsSync(executable) ? executable : null;
}

function locate(tell: (message: string) => void): string {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) return join(override, EXECUTABLES[process.platform] ?? 'electron');

  const packageFolder = dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  const condaFolder = join(envPaths('tare', { suffix: '' }).cache, `electron-${CONDA_ELECTRON_VERSION}`);
  const present = () => downloadedInto(packageFolder) ?? [join(condaFolder, 'electron')].find(existsSync);
  if (present()) return present()!;

  tell('downloading Electron, once');
  spawnSync(process.execPath, [join(packageFolder, 'install.js')], { stdio: 'ignore', timeout: DOWNLOAD_TIMEOUT_MS });
  if (present()) return present()!;

  const advice = 'Set ELECTRON_MIRROR to a mirror, or ELECTRON_OVERRIDE_DIST_PATH to an unpacked Electron';
  if (process.platform !== 'linux' || process.arch !== 'x64' || !hasProgram('micromamba')) {
    throw new TareError(`Electron could not be downloaded. ${advice}.`);
  }
  tell(`that failed; taking Electron ${CONDA_ELECTRON_VERSION} from conda-forge instead`);
  try {
    installFromConda(condaFolder);
  } catch (error) {
    throw new TareError(`Electron could not be had from conda-forge either (${causeOf(error)}). ${advice}.`);
  }
  return present()!;
}

/** The path of an Electron that can start, fetched first if need be. `tell` hears of anything slow. */
export function findElectron(tell: (message: string) => void): string {
  const executable = locate(tell);
  if (process.platform === 'linux') ensureLibraries(executable, tell);
  return executable;
}

/** Chromium refuses to run its sandbox as root. */
export function sandboxSwitches(): string[] {
  return process.getuid?.() === 0 ? ['--no-sandbox'] : [];
}
