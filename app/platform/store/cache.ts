// Files named by their SHA-256. Each appears by one rename, so no reader and no kill ever leaves half of one.
import { createHash, randomUUID } from 'node:crypto';
import { closeSync, createReadStream, openSync, readdirSync } from 'node:fs';
import { existsSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { TareError, causeOf, codeOf } from '../../model/errors';
import { MIB } from '../../model/limits';
import { folders, makeFolder } from '../system/folders';
import { renameWhenFree, replaceThrough } from './replace-file';

/** A release that changes the layout takes a new folder, and leaves this one to the releases that read it. */
const LAYOUT = 'v1';

type Shelf = 'content' | 'results' | 'packages' | 'pins' | 'holds' | 'partial' | 'advisories' | 'notes';

export function cachePath(shelf: Shelf, ...names: string[]): string {
  return join(folders().cache, LAYOUT, shelf, ...names);
}

export function namesIn(shelf: Shelf, ...names: string[]): string[] {
  try {
    return readdirSync(cachePath(shelf, ...names));
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return [];
    throw new TareError(`the cache in ${folders().cache} could not be read: ${causeOf(error)}`);
  }
}

/** A file name for any text. */
export function cacheNameFor(...parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}

/** Runs `write` once the folder of `path` exists, and names the cache in any failure. */
export function writing<T>(path: string, write: (path: string) => T): T {
  try {
    makeFolder(dirname(path));
    return write(path);
  } catch (error) {
    throw new TareError(`the cache in ${folders().cache} could not be written: ${causeOf(error)}`);
  }
}

/** The last use is the access time. The modification time never moves, since a reader takes that for a change. */
export function markUsed(path: string): void {
  try {
    utimesSync(path, new Date(), 0);
  } catch {
    // A read-only cache can still be read.
  }
}

/** The process id tells what a kill left behind from what is still being written. */
export const partialPath = () => cachePath('partial', `${randomUUID()}.${process.pid}`);

export function writeWhole(path: string, bytes: string | Uint8Array): void {
  writing(path, () => replaceThrough(partialPath(), path, bytes));
}

export async function hashFile(path: string, algorithm: string): Promise<string> {
  const hash = createHash(algorithm);
  for await (const chunk of createReadStream(path, { highWaterMark: MIB })) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

/** Stores bytes and returns their SHA-256. `accept` sees the whole file before it enters, and may throw. */
export async function putContent(
  chunks: AsyncIterable<Uint8Array>,
  accept: (path: string, sha256: string) => unknown,
): Promise<string> {
  const partial = partialPath();
  const fd = writing(partial, () => openSync(partial, 'wx'));
  try {
    const hash = createHash('sha256');
    try {
      for await (const chunk of chunks) {
        hash.update(chunk);
        writing(partial, () => writeFileSync(fd, chunk));
      }
    } finally {
      closeSync(fd);
    }
    const sha256 = hash.digest('hex');
    await accept(partial, sha256);
    markUsed(partial);
    writing(cachePath('content', sha256), (path) => renameWhenFree(partial, path));
    return sha256;
  } catch (error) {
    if (existsSync(partial)) throw error;
    throw new TareError(`the cache in ${folders().cache} was deleted while this was written to it; try again`);
  } finally {
    rmSync(partial, { force: true });
  }
}

/** Reads a file through to check it. A damaged one stays until a sound copy is renamed over it. */
export async function isSound(sha256: string): Promise<boolean> {
  const path = cachePath('content', sha256);
  const sound = (await hashFile(path, 'sha256').catch(() => null)) === sha256;
  if (sound) markUsed(path);
  return sound;
}

/** A file of the cache. Null where it is missing or damaged. */
export function keptJson<Data>(path: string): Data | null {
  try {
    return JSON.parse(readFileSync(path, 'utf8')) as Data;
  } catch {
    return null;
  }
}
