import { renameSync } from 'node:fs';
import { codeOf } from '../model/errors';

const PAUSES_MS = [10, 20, 50, 100, 200, 400, 800, 1600];

/** On Windows a virus scanner or the indexer opens each new file for a moment, and a rename fails while it does. */
export function renameWhenFree(from: string, to: string, platform = process.platform, rename = renameSync): void {
  for (const pause of platform === 'win32' ? PAUSES_MS : []) {
    try {
      return rename(from, to);
    } catch (error) {
      if (!['EPERM', 'EACCES', 'EBUSY'].includes(codeOf(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  rename(from, to);
}
