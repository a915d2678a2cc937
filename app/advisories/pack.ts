// Many records in one file of the cache, of which a look-up reads only the index and its own package's records.
// The file holds the records, then the index, then a header, then the lengths of those two.
import { closeSync, fstatSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { bytesOf } from '../core/archive/entry';
import { releaseStore, wholeOf } from '../core/archive/byte-store';
import { openFile } from '../core/archive/file';
import { readArchive } from '../core/archive/open';
import { breathe } from '../core/pacing';
import { TareError, causeOf } from '../model/errors';
import { addTo } from '../model/multimap';
import { formatBytes } from '../model/wording';
import { partialPath, writing } from '../platform/store/cache';
import { renameWhenFree } from '../platform/store/replace-file';
import { type Damage, MAX_RECORD_BYTES, type OsvRecord, readRecord } from './record';

export interface PackHeader {
  /** Tells whether it is still of its source. */
  stamp: string;
  /** The latest change to any record, in milliseconds. */
  modified: number;
  /** By OSV's names. */
  ecosystems: string[];
  damaged: Damage[];
}

export interface Pack extends PackHeader {
  recordsOf(key: string): OsvRecord[];
}

export const RECORD_FILE = /\.(?:json|ya?ml)$/i;
const MAX_DAMAGED = 1000;
const RECORDS_PER_WRITE = 256;
const FORMAT = 1;
const TRAILER_BYTES = 8;

export async function recordInFile(name: string, size: number, read: () => Buffer) {
  try {
    if (size <= MAX_RECORD_BYTES) return await readRecord(name, legacyHookDecode(read(), 'utf-8'));
    return { name, cause: `it is larger than the limit of ${formatBytes(MAX_RECORD_BYTES)}`, about: [] };
  } catch (error) {
    return { name, cause: causeOf(error), about: [] };
  }
}

/** Throws for an archive that cannot be listed. */
export async function* recordsInArchive(path: string): AsyncGenerator<OsvRecord | Damage | null> {
  const stores = [openFile(path)];
  try {
    const archive = await readArchive(wholeOf(stores[0]!));
    stores.push(...archive.stores);
    for (const entry of archive.entries)
      if (RECORD_FILE.test(entry.path)) yield await recordInFile(entry.path, entry.size, () => bytesOf(entry));
  } finally {
    stores.forEach(releaseStore);
  }
}

export async function writePack(
  path: string,
  stamp: string,
  records: AsyncIterable<OsvRecord | Damage | null>,
): Promise<void> {
  const partial = partialPath();
  const fd = writing(partial, () => openSync(partial, 'wx'));
  const waiting: Buffer[] = [];
  const flush = () => writing(partial, () => writeFileSync(fd, Buffer.concat(waiting.splice(0))));
  function append(bytes: Buffer): number {
    if (waiting.push(bytes) === RECORDS_PER_WRITE) flush();
    return bytes.length;
  }
  try {
    const [places, damaged] = [new Map<string, string[]>(), [] as Damage[]];
    let [offset, modified] = [0, 0];
    try {
      for await (const record of records) {
        await breathe();
        if (record && 'cause' in record && damaged.length < MAX_DAMAGED) damaged.push(record);
        if (!record || 'cause' in record) continue;
        const length = append(Buffer.from(JSON.stringify(record)));
        for (const key of new Set(record.affected.map((each) => each.key))) addTo(places, key, `${offset},${length}`);
        offset += length;
        // A date in the future would hide every later change.
        if (record.modified <= Date.now()) modified = Math.max(modified, record.modified);
      }
      const index = Array.from(places, ([key, at]) => `\n${JSON.stringify(key)}${at.join(' ')}`).join('');
      const ecosystems = [...new Set([...places.keys()].map((key) => key.split(':')[0]!))];
      const header = JSON.stringify({ format: FORMAT, stamp, modified, ecosystems, damaged });
      const trailer = Buffer.alloc(TRAILER_BYTES);
      trailer.writeUInt32BE(append(Buffer.from(`${index}\n`)), 0);
      trailer.writeUInt32BE(append(Buffer.from(header)), 4);
      append(trailer);
      flush();
    } finally {
      closeSync(fd);
    }
    writing(path, () => renameWhenFree(partial, path));
  } finally {
    rmSync(partial, { force: true });
  }
}

/** The file is open only for each reading, because Windows lets nobody replace one that is open. */
function reading<Answer>(
  path: string,
  work: (read: (at: number, length: number) => Buffer, size: number, id: string) => Answer,
) {
  const fd = openSync(path, 'r');
  try {
    const { size, ino, mtimeMs } = fstatSync(fd);
    const read = (at: number, length: number) => {
      if (at < 0) throw new TareError('the copy of the advisories in the cache is damaged');
      const bytes = Buffer.alloc(length);
      readSync(fd, bytes, 0, length, at);
      return bytes;
    };
    return work(read, size, `${size} ${ino} ${mtimeMs}`);
  } finally {
    closeSync(fd);
  }
}

function readPack(path: string): Pack {
  const { header, index, id } = reading(path, (read, size, own) => {
    const trailer = read(size - TRAILER_BYTES, TRAILER_BYTES);
    const [indexLength, headerLength] = [trailer.readUInt32BE(0), trailer.readUInt32BE(4)];
    const headerAt = size - TRAILER_BYTES - headerLength;
    return {
      header: JSON.parse(read(headerAt, headerLength).toString()) as PackHeader & { format: number },
      index: read(headerAt - indexLength, indexLength),
      id: own,
    };
  });
  if (header.format !== FORMAT) throw new TareError('the copy of the advisories in the cache is of another release');
  function recordsOf(key: string): OsvRecord[] {
    const start = Buffer.from(`\n${JSON.stringify(key)}`);
    const at = index.indexOf(start);
    if (at < 0) return [];
    const places = index.toString('latin1', at + start.length, index.indexOf('\n', at + 1)).split(' ');
    const texts = reading(path, (read, _, now) =>
      now === id ? places.map((place) => read(...(place.split(',').map(Number) as [number, number])).toString()) : null,
    );
    // Another process may have put a newer pack in its place.
    return texts?.map((text) => JSON.parse(text) as OsvRecord) ?? readPack(path).recordsOf(key);
  }
  return { ...header, recordsOf };
}

/** Null where there is none, or it is damaged. */
export function openPack(path: string): Pack | null {
  try {
    return readPack(path);
  } catch {
    return null;
  }
}
