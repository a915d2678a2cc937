// Writes the source files that a checker needs on disk. Their names are hostile, and none becomes a link or a program.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ProjectFolder } from '../checks/impact/folder';
import { bytesOf } from '../core/archive/entry';
import type { Snapshot } from '../core/snapshot';
import { codeOf } from '../model/errors';
import { MAX_WHOLE_FILE_BYTES } from '../model/limits';

/** Steps out of a folder, what Windows reads as a drive, a stream or a device, and what no file system holds. */
const UNSAFE_STEP = /^\.{0,2}$|[\\:\p{Cc}\p{Cs}]/u;
const UNSAFE_ON_WINDOWS = /[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;
/** The name is at fault: it is too long, or another file has it, if only in another case or as a folder. */
const BAD_NAME = new Set(['EEXIST', 'ENOTDIR', 'EISDIR', 'ENAMETOOLONG', 'EINVAL', 'EILSEQ']);

/** Whether a path with slashes stays inside any folder that it is joined to. */
export const isSafePath = (path: string): boolean =>
  !path
    .split('/')
    .some((step) => UNSAFE_STEP.test(step) || (process.platform === 'win32' && UNSAFE_ON_WINDOWS.test(step)));

/** It never replaces a file. False where the name was refused. A full disk throws. */
export function writeScratchFile(folder: string, path: string, content: string | Uint8Array): boolean {
  if (!isSafePath(path)) return false;
  const target = join(folder, path);
  try {
    mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
    writeFileSync(target, content, { flag: 'wx', mode: 0o600 });
    return true;
  } catch (error) {
    if (BAD_NAME.has(codeOf(error) ?? '')) return false;
    throw error;
  }
}

/** Gives the content to write in place of a file's own. */
export type Rewrite = (bytes: Buffer, path: string) => string | Uint8Array;

/** `placeOf` gives an entry's path in the folder, or null to leave it out. Returns the wanted ones that were refused. */
export function writeSnapshot(
  folder: string,
  { entries }: Snapshot,
  placeOf: (path: string) => string | null,
  rewrite: Rewrite = (bytes) => bytes,
): string[] {
  const refused: string[] = [];
  for (const [path, entry] of entries) {
    const place = placeOf(path);
    if (place === null) continue;
    const isPlain = entry.kind !== 'symlink' && entry.size <= MAX_WHOLE_FILE_BYTES;
    if (!isPlain || !writeScratchFile(folder, place, rewrite(bytesOf(entry), path))) refused.push(path);
  }
  return refused;
}

/** Copies files of the project under their own paths. Returns those that could not be read or were refused. */
export function writeProjectFiles(
  folder: string,
  project: ProjectFolder,
  paths: readonly string[],
  rewrite: Rewrite = (bytes) => bytes,
): string[] {
  return paths.filter((path) => {
    const bytes = project.bytes(path);
    return !bytes || !writeScratchFile(folder, path, rewrite(bytes, path));
  });
}
