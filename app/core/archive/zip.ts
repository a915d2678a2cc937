import { crc32 } from 'node:zlib';
import yauzl from 'yauzl';
import { TareError, causeOf } from '../../model/errors';
import { MIB } from '../../model/limits';
import type { Oddity } from '../../model/report';
import { createInflateRaw } from '../../platform/system/zlib';
import { type ByteStore, type Span, appendBytes, chunksOf, createStore, readSpan, releaseStore } from './byte-store';
import { type Archive, type Entry, corruptEntry } from './entry';
import { checkEntryCount, entryQuota } from './quota';
import { through } from './through';

const STORED = 0;
const DEFLATE = 8;
const METHOD_NAMES: Record<number, string> = { 9: 'Deflate64', 12: 'bzip2', 14: 'LZMA', 93: 'Zstandard', 95: 'xz' };
const FILE_TYPE = 0o170000;
const SYMLINK = 0o120000;
/** A larger entry is inflated into a spill file once, instead of into memory at each read. */
const MAX_DEFLATED_BYTES = 32 * MIB;

class SpanReader extends yauzl.RandomAccessReader {
  constructor(private readonly zip: Span) {
    super();
  }

  override read(
    into: Buffer,
    at: number,
    length: number,
    position: number,
    done: (error: Error | null, count?: number) => void,
  ) {
    let count: number;
    try {
      count = readSpan(this.zip, position, length).copy(into, at);
    } catch (error) {
      return done(error as Error);
    }
    done(null, count);
  }
}

async function inflateInto(spill: ByteStore, entry: Entry): Promise<Span> {
  const offset = spill.size;
  try {
    for await (const chunk of through(chunksOf(entry.span), createInflateRaw({ chunkSize: MIB }))) {
      appendBytes(spill, chunk);
      if (spill.size - offset > entry.size) break;
    }
  } catch (error) {
    throw error instanceof TareError ? error : corruptEntry(entry.path, causeOf(error));
  }
  return { store: spill, offset, length: spill.size - offset };
}

function checkStored(entry: Entry, expected: number): void {
  if (entry.span.length !== entry.size) throw corruptEntry(entry.path, 'wrong size');
  let crc = 0;
  for (const chunk of chunksOf(entry.span)) crc = crc32(chunk, crc);
  if (crc !== expected) throw corruptEntry(entry.path, 'wrong CRC');
}

function checkReadable(record: yauzl.Entry, path: string): void {
  if (record.isEncrypted()) throw new TareError(`it is encrypted (the entry ${path} needs a password)`);
  const method = record.compressionMethod;
  if (method !== STORED && method !== DEFLATE) {
    throw new TareError(
      `the entry ${path} uses ${METHOD_NAMES[method] ?? `method ${method}`} compression, which Tare cannot read in a zip`,
    );
  }
}

/** A reader that streams a zip trusts the local headers; one that seeks trusts the central directory. */
function headersAgree(record: yauzl.Entry, local: yauzl.LocalFileHeader): boolean {
  const sizesFollowData = (local.generalPurposeBitFlag & 0x8) !== 0;
  const sameSize = local.compressedSize === record.compressedSize || local.compressedSize === 0xffffffff;
  return (
    local.fileName.equals(record.fileNameRaw) &&
    local.compressionMethod === record.compressionMethod &&
    (sizesFollowData || (local.crc32 === record.crc32 && sameSize))
  );
}

async function listZip(zip: Span, oddities: Oddity[]): Promise<Entry[]> {
  const options = { decodeStrings: false, autoClose: false };
  const file = await yauzl.fromRandomAccessReaderPromise(new SpanReader(zip), zip.length, options);
  checkEntryCount(file.entryCount);
  const admit = entryQuota();
  const entries: Entry[] = [];
  for await (const record of file.eachEntry()) {
    const path = yauzl.getFileNameLowLevel(record.generalPurposeBitFlag, record.fileNameRaw, record.extraFields, false);
    const size = record.uncompressedSize;
    admit(path, size);
    if (path.endsWith('/')) {
      if (size > 0)
        oddities.push({
          kind: 'special',
          path,
          message: 'This folder entry holds data, which is not shown.',
          ambiguous: false,
        });
      continue;
    }
    checkReadable(record, path);
    const local = await file.readLocalFileHeaderPromise(record);
    if (!headersAgree(record, local)) {
      const message = 'Its local header disagrees with the central directory, so installers may read it differently.';
      oddities.push({ kind: 'header-mismatch', path, message, ambiguous: true });
    }
    if (
      record.extraFields.some((field) => field.id === 0x7075) &&
      /^[ -~]*$/.test(record.fileNameRaw.toString('latin1'))
    ) {
      const plain = record.fileNameRaw.toString();
      const message = `Readers that ignore its Unicode name unpack it as ${plain}.`;
      if (/^[ -~]*$/.test(path) && plain !== path)
        oddities.push({ kind: 'header-mismatch', path, message, ambiguous: true });
    }
    const mode = record.externalFileAttributes >>> 16;
    const kind = (mode & FILE_TYPE) === SYMLINK ? 'symlink' : 'file';
    const span = { store: zip.store, offset: zip.offset + local.fileDataStart, length: record.compressedSize };
    const deflated = record.compressionMethod === DEFLATE && span.length > 0 ? { crc: record.crc32 } : null;
    const entry: Entry = { path, kind, executable: kind === 'file' && (mode & 0o100) !== 0, size, span, deflated };
    if (!deflated) checkStored(entry, record.crc32);
    entries.push(entry);
  }
  return entries;
}

/** Lists the zip that lies within `file`. Small deflated entries are not inflated: see `verifyEntries`. */
export async function readZip(file: Span, zip: Span): Promise<Archive> {
  const oddities: Oddity[] = [];
  if (zip.length < file.length) {
    const message = `There are ${file.length - zip.length} bytes outside the zip itself. Some installers refuse or misread such a file.`;
    oddities.push({ kind: 'extra-data', path: null, message, ambiguous: true });
  }
  const spill = createStore(0);
  try {
    const entries = await listZip(zip, oddities);
    for (const entry of entries) {
      if (!entry.deflated || entry.size <= MAX_DEFLATED_BYTES) continue;
      const { crc } = entry.deflated;
      checkStored(Object.assign(entry, { span: await inflateInto(spill, entry), deflated: null }), crc);
    }
    return { format: 'zip', entries, oddities, notes: [], stores: [spill] };
  } catch (error) {
    releaseStore(spill);
    throw error instanceof TareError ? error : new TareError(`it is a corrupt zip (${causeOf(error)})`);
  }
}
