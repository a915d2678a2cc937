import { type PathLike, openSync } from 'node:fs';
import { MIB } from '../../model/limits';
import { type ByteStore, appendFile, createStore, releaseStore, storeOverFile } from './byte-store';

/** A smaller archive is read into memory, where nothing can change it. */
const MAX_COPIED_BYTES = 64 * MIB;

function copyAndRelease(file: ByteStore, into: ByteStore): ByteStore {
  try {
    appendFile(into, file);
    return into;
  } finally {
    releaseStore(file);
  }
}

export function copyFileInto(store: ByteStore, path: PathLike): void {
  copyAndRelease(storeOverFile(openSync(path, 'r')), store);
}

export function openFile(path: string): ByteStore {
  const file = storeOverFile(openSync(path, 'r'));
  return file.size > MAX_COPIED_BYTES ? file : copyAndRelease(file, createStore(file.size));
}
