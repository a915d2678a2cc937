import { lstatSync, readdirSync, readlinkSync } from 'node:fs';
import { sep } from 'node:path';
import { TareError, causeOf } from '../../model/errors';
import { appendBytes, createStore, releaseStore } from './byte-store';
import type { Archive } from './entry';
import { copyFileInto } from './file';
import { decodeName } from './names';
import { entryQuota } from './quota';

/** Copies a folder's files into a store, so that later edits cannot make the comparison disagree with itself. */
export function readFolder(root: string, platform = process.platform): Archive {
  const store = createStore();
  const archive: Archive = { format: 'folder', entries: [], oddities: [], notes: [], stores: [store] };
  const admit = entryQuota();
  const leftOut: string[] = [];
  let path = '';

  function walk(folder: Buffer, prefix: string): void {
    for (const name of readdirSync(folder, 'buffer').toSorted(Buffer.compare)) {
      path = prefix + decodeName(name);
      if (path === 'node_modules' || path === `${prefix}.git`) {
        leftOut.push(path);
        continue;
      }
      const location = Buffer.concat([folder, Buffer.from(sep), name]);
      const stats = lstatSync(location);
      admit(path, stats.isFile() ? stats.size : 0);
      if (stats.isDirectory()) walk(location, `${path}/`);
      else if (stats.isFile() || stats.isSymbolicLink()) {
        const offset = store.size;
        if (stats.isFile()) copyFileInto(store, location);
        else appendBytes(store, readlinkSync(location, 'buffer'));
        const size = store.size - offset;
        const executable = stats.isFile() && (stats.mode & 0o100) !== 0;
        const span = { store, offset, length: size };
        archive.entries.push({
          path,
          kind: stats.isFile() ? 'file' : 'symlink',
          executable,
          ...(platform === 'win32' && { modeUnknown: true }),
          size,
          span,
          deflated: null,
        });
      } else {
        const message = 'It is a device, pipe or socket, which has no content to compare.';
        archive.oddities.push({ kind: 'special', path, message, ambiguous: false });
      }
    }
  }

  try {
    walk(Buffer.from(root), '');
  } catch (error) {
    releaseStore(store);
    throw new TareError(path ? `${path}: ${causeOf(error)}` : causeOf(error), { cause: error });
  }
  if (leftOut.length > 0) archive.notes.push(`Left out of the folder: ${leftOut.join(', ')}.`);
  if (platform === 'win32')
    archive.notes.push('A folder on Windows has no executable bits, so those are not compared.');
  return archive;
}
