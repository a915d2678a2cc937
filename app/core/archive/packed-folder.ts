// A folder as one file: a header's length, the header as JSON, then each entry's bytes. A tar would lose the
// folder's notes and oddities, and would be read by an archive's root rules.
import { chunksOf, readBytes } from './byte-store';
import type { Archive, Entry } from './entry';
import { openFile } from './file';

const LENGTH_BYTES = 4;

interface Header extends Pick<Archive, 'oddities' | 'notes'> {
  entries: Pick<Entry, 'path' | 'kind' | 'executable' | 'modeUnknown' | 'size'>[];
}

export function* packFolder({ entries, oddities, notes }: Archive): Generator<Buffer> {
  const listed = entries.map(({ path, kind, executable, modeUnknown, size }) => ({
    path,
    kind,
    executable,
    modeUnknown,
    size,
  }));
  const header = Buffer.from(JSON.stringify({ entries: listed, oddities, notes } satisfies Header));
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32BE(header.length);
  yield Buffer.concat([length, header]);
  for (const entry of entries) yield* chunksOf(entry.span);
}

export function unpackFolder(path: string): Archive {
  const store = openFile(path);
  const length = readBytes(store, 0, LENGTH_BYTES).readUInt32BE();
  const header = JSON.parse(readBytes(store, LENGTH_BYTES, length).toString()) as Header;
  let offset = LENGTH_BYTES + length;
  const entries = header.entries.map((entry) => {
    const span = { store, offset, length: entry.size };
    offset += entry.size;
    return { ...entry, span, deflated: null };
  });
  return { ...header, format: 'folder', entries, stores: [store] };
}
