import { setImmediate } from 'node:timers/promises';
import { releaseStore, wholeOf } from '../../core/archive/byte-store';
import { digestOf, sha256Of } from '../../core/archive/entry';
import { openFile } from '../../core/archive/file';
import { readArchive } from '../../core/archive/open';

/** Go's `h1:` hash, in hexadecimal: a SHA-256 over the sorted list of a zip's files and their hashes. */
export async function hashModuleZip(path: string): Promise<string> {
  const stores = [openFile(path)];
  try {
    const archive = await readArchive(wholeOf(stores[0]!));
    stores.push(...archive.stores);
    const rows: Buffer[] = [];
    for (const entry of archive.entries.toSorted((a, b) => Buffer.from(a.path).compare(Buffer.from(b.path)))) {
      await setImmediate();
      rows.push(Buffer.from(`${sha256Of(entry)}  ${entry.path}\n`));
    }
    return digestOf(rows);
  } finally {
    stores.forEach(releaseStore);
  }
}
