import { TareError } from '../../model/errors';
import { MAX_ENTRIES, MAX_PATH_BYTES, MAX_PATH_DEPTH, MAX_UNPACKED_BYTES } from '../../model/limits';
import { formatBytes, formatCount } from '../../model/wording';

export function checkEntryCount(count: number): void {
  if (count > MAX_ENTRIES) throw new TareError(`it has more than the limit of ${formatCount(MAX_ENTRIES)} entries`);
}

export function checkUnpackedSize(bytes: number): void {
  if (bytes > MAX_UNPACKED_BYTES) {
    throw new TareError(`it unpacks to more than the limit of ${formatBytes(MAX_UNPACKED_BYTES)}`);
  }
}

export function checkPath(path: string): void {
  if (path.length > MAX_PATH_BYTES) {
    throw new TareError(`a path is longer than the limit of ${formatBytes(MAX_PATH_BYTES)}`);
  }
  if (path.length > MAX_PATH_DEPTH && path.split('/').length > MAX_PATH_DEPTH) {
    throw new TareError(`its folders nest deeper than the limit of ${MAX_PATH_DEPTH}`);
  }
}

/** Returns a function to call with each entry's declared size, before its bytes are read. */
export function entryQuota(): (path: string, size: number) => void {
  let entries = 0;
  let bytes = 0;
  return (path, size) => {
    checkEntryCount(++entries);
    checkUnpackedSize((bytes += size));
    checkPath(path);
  };
}
