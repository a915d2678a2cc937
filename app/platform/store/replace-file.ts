// A file is replaced by one rename, so a full disk or a kill leaves the old one or the new one, and never a part.
import { chmodSync, existsSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { codeOf, naming } from '../../model/errors';
import { makeFolder } from '../system/folders';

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

/** The bytes wait at `partial`, which must be on the same disk. The file keeps its permissions. */
export function replaceThrough(partial: string, path: string, bytes: string | Uint8Array, flush = false): void {
  makeFolder(dirname(partial));
  try {
    writeFileSync(partial, bytes, { flush });
    if (existsSync(path)) chmodSync(partial, statSync(path).mode);
    renameWhenFree(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}

/**
 * For a file that cannot be computed again. `partial` is a place where what a kill leaves is in nobody's way.
 * Only where that is on another disk, or closed to Tare, do the bytes wait beside the file.
 */
export function replaceUsersFile(partial: string, path: string, text: string | Uint8Array): void {
  const target = existsSync(path) ? realpathSync(path) : path;
  try {
    replaceThrough(partial, target, text, true);
  } catch {
    replaceThrough(`${target}.${process.pid}.partial`, target, text, true);
  }
}

/** An export comes in pieces, and may be larger than the data folder's disk, so it waits beside its file. */
export async function saveExportAs(path: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  await naming(`${path} could not be saved`, async () => {
    await writeFile(partial, chunks);
    renameWhenFree(partial, path);
  }).finally(() => rmSync(partial, { force: true }));
}
