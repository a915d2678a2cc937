import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { codeOf } from '../../model/errors';
import { surroundings } from './surroundings';

export interface Folders {
  /** History and settings. */
  data: string;
  settingsFile: string;
  /** Artifacts and stored results. */
  cache: string;
  /** Files that live no longer than the process that made them. */
  scratch: string;
}

/** Where Tare writes: under `TARE_HOME`, or else in the system's usual folders. */
export function folders(): Folders {
  const { env, cwd } = surroundings();
  const data = env.TARE_HOME ? resolve(cwd, env.TARE_HOME) : envPaths('tare', { suffix: '' }).data;
  // History needs its artifacts, so they stay out of the system's cache folder, which cleaners empty.
  return {
    data,
    settingsFile: join(data, 'settings.json'),
    cache: join(data, 'cache'),
    scratch: join(data, 'scratch'),
  };
}

/** Makes a folder and its parents, one by one: Node's recursive call reports a read-only disk as a missing file. */
export function makeFolder(path: string): void {
  if (existsSync(path)) return;
  if (dirname(path) !== path) makeFolder(dirname(path));
  try {
    mkdirSync(path, { mode: 0o700 });
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
}
