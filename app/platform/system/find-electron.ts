import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';
import { peerDependencies } from '../../../package.json';
import { TareError, causeOf } from '../../model/errors';
import { CONDA_ELECTRON_VERSION, installFromConda } from './conda-electron';
import { downloadElectron, downloadedInto } from './download-electron';
import { ensureLibraries, hasProgram } from './system-packages';

const ADVICE = 'Set ELECTRON_MIRROR to a mirror, or ELECTRON_OVERRIDE_DIST_PATH to an unpacked Electron';
const EXECUTABLES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Electron.app/Contents/MacOS/Electron',
  win32: 'electron.exe',
};

const packageFolder = () => dirname(createRequire(import.meta.url).resolve('electron/package.json'));
const cacheFolder = (version: string) => join(envPaths('tare', { suffix: '' }).cache, `electron-${version}`);

/** Fetches the Electron that Tare is written for, which from then on outranks the fallback. */
export function fetchOwnElectron(): string {
  return downloadElectron(packageFolder(), cacheFolder(peerDependencies.electron));
}

function locate(tell: (message: string) => void): string {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) return join(override, EXECUTABLES[process.platform] ?? 'electron');
  const own = downloadedInto(packageFolder()) ?? downloadedInto(cacheFolder(peerDependencies.electron));
  if (own) return own;

  const fallback = join(cacheFolder(CONDA_ELECTRON_VERSION), 'electron');
  if (!existsSync(fallback)) {
    tell('downloading Electron, once');
    try {
      return fetchOwnElectron();
    } catch (error) {
      if (process.platform !== 'linux' || process.arch !== 'x64' || !hasProgram('micromamba'))
        throw new TareError(`${causeOf(error)}. ${ADVICE}.`);
      tell(`${causeOf(error)}; taking one from conda-forge instead`);
    }
    try {
      installFromConda(dirname(fallback));
    } catch (error) {
      throw new TareError(`Electron could not be had from conda-forge either (${causeOf(error)}). ${ADVICE}.`);
    }
  }
  tell(
    `using the fallback Electron ${CONDA_ELECTRON_VERSION}; \`tare --download-electron\` fetches ${peerDependencies.electron}`,
  );
  return fallback;
}

/**
 * The path of an Electron that can start, fetched first if need be. `tell` hears of anything slow or unusual, and
 * `mayInstall` is asked before system libraries are installed.
 */
export function findElectron(tell: (message: string) => void, mayInstall?: (command: string) => boolean): string {
  const executable = locate(tell);
  if (process.platform === 'linux') ensureLibraries(executable, tell, mayInstall);
  return executable;
}
