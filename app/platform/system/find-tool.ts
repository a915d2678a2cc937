import { constants } from 'node:fs';
import { access, stat } from 'node:fs/promises';
import { delimiter, isAbsolute, join } from 'node:path';
import { surroundings } from './surroundings';

/** The first of these paths that is a program. */
export async function firstProgram(paths: string[]): Promise<string | null> {
  for (const path of paths) {
    try {
      await access(path, constants.X_OK);
      if ((await stat(path)).isFile()) return path;
    } catch {
      // The next one may be.
    }
  }
  return null;
}

/** One of the user's own programs. A relative folder in PATH is passed over, because it could be the project's. */
export function findTool(name: string, endings = [process.platform === 'win32' ? '.exe' : '']): Promise<string | null> {
  const { PATH, Path } = surroundings().env;
  const folders = (PATH ?? Path ?? '').split(delimiter).filter(isAbsolute);
  return firstProgram(folders.flatMap((folder) => endings.map((ending) => join(folder, name + ending))));
}
