import { closeSync, openSync, readSync, readdirSync, statSync } from 'node:fs';
import { ecosystemLocking } from '../ecosystems';

/** Such a file that holds text is a failed download, and is better told so. */
const ARCHIVE_NAME = /\.(?:t?gz|t?bz2?|t?xz|zst|tar|zip|whl|egg|gem|crate|jar|nupkg|conda|vsix)$/i;
/** UTF-16, or text that is no script in front of a zip. */
const TEXT = /^(?:\xff\xfe|\xfe\xff|(?!#!)[\t\n\r -\xff]*$)/;

export function startOfFile(path: string, length: number): Buffer {
  const [fd, bytes] = [openSync(path, 'r'), Buffer.alloc(length)];
  try {
    return bytes.subarray(0, readSync(fd, bytes));
  } finally {
    closeSync(fd);
  }
}

/** A glance at what was dropped, cheap enough to take at every archive too. */
export function looksOf(path: string): 'lockfile' | 'project' | undefined {
  try {
    const stats = statSync(path);
    if (stats.isDirectory())
      return readdirSync(path).some((name) => name === '.git' || ecosystemLocking(name)) ? 'project' : undefined;
    return stats.isFile() && !ARCHIVE_NAME.test(path) && TEXT.test(startOfFile(path, 512).toString('latin1'))
      ? 'lockfile'
      : undefined;
  } catch {
    // Whatever reads it next names the cause.
    return undefined;
  }
}
