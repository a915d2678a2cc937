import { promisify } from 'node:util';
import { MIB } from '../../model/limits';
import { gunzip } from '../../platform/system/zlib';
import { copyInto, readSpan } from './byte-store';
import { type Entry, bytesOf } from './entry';

const GZIP_HEADER = Buffer.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff);
const BATCH_BYTES = 8 * MIB;
/** Enough to keep zlib's threads busy while this one diffs, and so does not hand out more. */
const BATCHES_AT_ONCE = 8;

/**
 * A deflate stream between a gzip header and its CRC and size is a gzip member,
 * so zlib can check a whole batch of entries in one call, off this thread.
 */
async function isSound(batch: Entry[], size: number): Promise<boolean> {
  const members = Buffer.allocUnsafe(
    batch.reduce((bytes, { span }) => bytes + GZIP_HEADER.length + span.length + 8, 0),
  );
  let at = 0;
  for (const entry of batch) {
    at = copyInto(members, copyInto(members, at, GZIP_HEADER), readSpan(entry.span));
    at = members.writeUInt32LE(entry.size, members.writeUInt32LE(entry.deflated!.crc, at));
  }
  return promisify(gunzip)(members, { chunkSize: size + 64, maxOutputLength: size + 1 }).then(
    (bytes) => bytes.length === size,
    () => false,
  );
}

/** Checks the size and CRC of every entry that is still deflated, and throws for the first that is wrong. */
export async function verifyEntries(entries: Iterable<Entry>): Promise<void> {
  const batches: { entries: Entry[]; size: number }[] = [];
  for (const entry of entries) {
    if (!entry.deflated || entry.inflated) continue;
    if ((batches.at(-1)?.size ?? Infinity) > BATCH_BYTES) batches.push({ entries: [], size: 0 });
    const batch = batches.at(-1)!;
    batch.entries.push(entry);
    batch.size += entry.size;
  }
  const queue = batches.values();
  const work = async () => {
    for (const batch of queue) {
      // Reading the entries one by one names the culprit.
      if (!(await isSound(batch.entries, batch.size))) batch.entries.forEach(bytesOf);
    }
  };
  await Promise.all(Array.from({ length: BATCHES_AT_ONCE }, work));
}
