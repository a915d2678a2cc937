import { TareError } from '../../model/errors';
import { MAX_NESTING } from '../../model/limits';
import { type Span, appendBytes, createStoreBeside, readSpan, releaseStore, wholeOf } from './byte-store';
import { type Compression, compressionOf, decompress } from './compression';
import type { Archive } from './entry';
import { checkUnpackedSize } from './quota';
import { TarWalker, isZero } from './tar';
import { BLOCK, hasValidChecksum } from './tar-header';
import { findZip } from './zip-extent';

/** What people drop by mistake, told by its first bytes. */
const NOT_ARCHIVES: [RegExp, string][] = [
  [/^PK(?:\cC\cD|\cG\cH)/, 'it is a truncated zip (its central directory is missing)'],
  [/^(?:\xef\xbb\xbf)?\s*</, 'it is an HTML or XML page, not an archive; the download probably failed'],
  [/^(?:\xef\xbb\xbf)?\s*\{/, 'it is JSON text, not an archive'],
  [/^version \S+git-lfs/, 'it is a Git LFS pointer, not the archive itself'],
  [/^7z\xbc\xaf/, 'it is a 7z archive; Tare reads zip and tar'],
  [/^Rar!/, 'it is a RAR archive; Tare reads zip and tar'],
  [/^.{257}ustar/s, 'it is corrupt or truncated (its first tar header is damaged)'],
];

function notAnArchive(start: Buffer): TareError {
  if (start.length === 0) return new TareError('it is empty');
  const cause = NOT_ARCHIVES.find(([pattern]) => pattern.test(start.toString('latin1')))?.[1];
  return new TareError(cause ?? 'it is not a zip or tar archive');
}

const startsTar = (start: Buffer): boolean => hasValidChecksum(start) || (start.length === BLOCK && isZero(start));

async function readCompressed(file: Span, compression: Compression, depth: number, onRead?: (bytes: number) => void) {
  if (depth >= MAX_NESTING) throw new TareError(`it is compressed more than the limit of ${MAX_NESTING} times over`);
  const store = createStoreBeside(file);
  try {
    // Undefined until the first block shows whether this is a tar.
    let walker = undefined as TarWalker | null | undefined;
    const take = (chunk: Uint8Array) => {
      checkUnpackedSize(store.size + chunk.length);
      appendBytes(store, chunk);
      if (walker === undefined && store.size >= BLOCK) {
        const start = readSpan(wholeOf(store), 0, BLOCK);
        walker = startsTar(start) ? new TarWalker() : null;
        if (!walker && !compressionOf(start) && start.toString('latin1', 0, 2) !== 'PK') throw notAnArchive(start);
      }
      walker?.advance(wholeOf(store));
    };
    await decompress(file, compression, take, onRead);
    const archive = walker ? walker.finish(wholeOf(store)) : await readArchive(wholeOf(store), undefined, depth + 1);
    archive.stores.push(store);
    return archive;
  } catch (error) {
    releaseStore(store);
    throw error;
  }
}

/** Lists an archive. Its content decides its format; its name plays no part. */
export async function readArchive(file: Span, onRead?: (bytes: number) => void, depth = 0): Promise<Archive> {
  const start = readSpan(file, 0, BLOCK);
  if (startsTar(start)) return new TarWalker().finish(file);
  const compression = compressionOf(start);
  if (compression) return readCompressed(file, compression, depth, onRead);
  const zip = findZip(file);
  if (!zip) throw notAnArchive(start);
  const { readZip } = await import('./zip');
  return readZip(file, zip);
}
