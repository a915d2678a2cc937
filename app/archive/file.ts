import { type PathLike, type Stats, closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { TareError } from '../model/errors';
import { MIB } from '../model/limits';
import { type ByteStore, appendBytes, createStore, storeOverFile } from './byte-store';

/** A smaller archive is read into memory, where nothing can change it. */
const MAX_COPIED_BYTES = 64 * MIB;
const buffer = Buffer.allocUnsafeSlow(MIB);

function checkUnchanged(fd: number, before: Stats): void {
  const now = fstatSync(fd);
  if (now.size !== before.size || now.mtimeMs !== before.mtimeMs)
    throw new TareError('it changed while it was being read');
}

function copyOpenFile(store: ByteStore, fd: number, stats: Stats): void {
  for (let left = stats.size, count = 1; left > 0 && count > 0; left -= count) {
    count = readSync(fd, buffer, 0, Math.min(left, buffer.length), null);
    appendBytes(store, buffer.subarray(0, count));
  }
  checkUnchanged(fd, stats);
}

export function copyFileInto(store: ByteStore, path: PathLike): void {
  const fd = openSync(path, 'r');
  try {
    copyOpenFile(store, fd, fstatSync(fd));
  } finally {
    closeSync(fd);
  }
}

export interface OpenFile {
  store: ByteStore;
  /** Throws if a file that is read in place has been written to since it was opened. */
  checkUnchanged(): void;
}

export function openFile(path: string): OpenFile {
  const fd = openSync(path, 'r');
  const stats = fstatSync(fd);
  if (stats.size > MAX_COPIED_BYTES) {
    return { store: storeOverFile(fd, stats.size), checkUnchanged: () => checkUnchanged(fd, stats) };
  }
  try {
    const store = createStore(stats.size);
    copyOpenFile(store, fd, stats);
    return { store, checkUnchanged() {} };
  } finally {
    closeSync(fd);
  }
}
