import { Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { TareError, causeOf, codeOf } from '../model/errors';
import { KIB, MIB } from '../model/limits';
import { type Span, chunksOf } from './byte-store';

type Chunks = AsyncIterable<Uint8Array>;

export interface Compression {
  name: string;
  magic: string;
  /** How much to feed at once. A decoder that cannot pause gets little, since a bomb expands it all. */
  feedBytes: number;
  decode(chunks: Iterable<Buffer>): Chunks;
}

const COMPRESSIONS: Compression[] = [
  {
    name: 'gzip',
    magic: '1f8b',
    feedBytes: 4 * MIB,
    decode: (chunks) => Readable.from(chunks).compose(createGunzip({ chunkSize: MIB })),
  },
  {
    name: 'bzip2',
    magic: '425a68',
    feedBytes: 4 * KIB,
    async *decode(chunks) {
      const { default: unbzip2 } = await import('unbzip2-stream');
      const source = Readable.from(chunks);
      const decoder = unbzip2();
      source.on('error', (error) => decoder.emit('error', error));
      yield* new Readable().wrap(source.pipe(decoder));
    },
  },
  {
    name: 'xz',
    magic: 'fd377a585a00',
    feedBytes: 64 * KIB,
    async *decode(chunks) {
      const { default: xz } = await import('xz-decompress');
      yield* new xz.XzReadableStream(Readable.toWeb(Readable.from(chunks)) as ReadableStream<Uint8Array>);
    },
  },
  {
    name: 'Zstandard',
    magic: '28b52ffd',
    feedBytes: KIB,
    async *decode(chunks) {
      const { Decompress } = await import('fzstd');
      const decoded: Uint8Array[] = [];
      const decoder = new Decompress((bytes) => decoded.push(bytes));
      for (const chunk of chunks) {
        decoder.push(new Uint8Array(chunk));
        yield* decoded.splice(0);
      }
      decoder.push(new Uint8Array(), true);
      yield* decoded;
    },
  },
];

export function compressionOf(start: Buffer): Compression | undefined {
  const hex = start.toString('hex', 0, 8);
  return COMPRESSIONS.find(({ magic }) => hex.startsWith(magic));
}

/** Yields the decoded bytes. `onRead` gets the count of compressed bytes taken so far. */
export async function* decompress(file: Span, compression: Compression, onRead?: (bytes: number) => void): Chunks {
  function* feed() {
    let read = 0;
    for (const chunk of chunksOf(file, compression.feedBytes)) {
      yield chunk;
      onRead?.((read += chunk.length));
    }
  }
  try {
    yield* compression.decode(feed());
  } catch (error) {
    if (error instanceof TareError) throw error;
    if (codeOf(error) === 'Z_BUF_ERROR') throw new TareError('it is truncated (the gzip stream ends early)');
    throw new TareError(`it is corrupt or truncated (${compression.name}: ${causeOf(error)})`);
  }
}
