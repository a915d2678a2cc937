import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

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
export function folders(env: NodeJS.ProcessEnv = process.env): Folders {
  const data = env.TARE_HOME ? resolve(env.TARE_HOME) : envPaths('tare', { suffix: '' }).data;
  // History needs its artifacts, so they stay out of the system's cache folder, which cleaners empty.
  return {
    data,
    settingsFile: join(data, 'settings.json'),
    cache: join(data, 'cache'),
    scratch: join(data, 'scratch'),
  };
}
