import { Readable } from 'node:stream';
import { TareError, causeOf, codeOf } from '../../model/errors';
import { MIB } from '../../model/limits';
import { createGunzip } from '../../platform/system/zlib';
import { type Span, chunksOf } from './byte-store';
import { through } from './through';

/** Gets decoded bytes as they appear, and throws to stop a decoder, even one that cannot pause. */
type Sink = (bytes: Uint8Array) => void;

export interface Compression {
  name: string;
  magic: string;
  decode(chunks: Iterable<Buffer>, sink: Sink): Promise<void>;
}

const COMPRESSIONS: Compression[] = [
  {
    name: 'gzip',
    magic: '1f8b',
    async decode(chunks, sink) {
      for await (const bytes of through(chunks, createGunzip({ chunkSize: MIB }))) sink(bytes);
    },
  },
  {
    name: 'bzip2',
    magic: '425a68',
    async decode(chunks, sink) {
      const { default: unbzip2 } = await import('unbzip2-stream');
      // An old-style stream: it does its work, and throws, inside `write` and `end`.
      const decoder = unbzip2().on('data', sink);
      for (const chunk of chunks) decoder.write(chunk);
      decoder.end();
    },
  },
  {
    name: 'xz',
    magic: 'fd377a585a00',
    async decode(chunks, sink) {
      const { default: xz } = await import('xz-decompress');
      const source = Readable.toWeb(Readable.from(chunks)) as ReadableStream<Uint8Array>;
      for await (const bytes of new xz.XzReadableStream(source)) sink(bytes);
    },
  },
  {
    name: 'Zstandard',
    magic: '28b52ffd',
    async decode(chunks, sink) {
      const { Decompress } = await import('fzstd');
      const decoder = new Decompress(sink);
      for (const chunk of chunks) decoder.push(new Uint8Array(chunk));
      decoder.push(new Uint8Array(), true);
    },
  },
];

export function compressionOf(start: Buffer): Compression | undefined {
  const hex = start.toString('hex', 0, 8);
  return COMPRESSIONS.find(({ magic }) => hex.startsWith(magic));
}

/** `onRead` gets the count of compressed bytes taken so far. */
export async function decompress(file: Span, compression: Compression, sink: Sink, onRead?: (bytes: number) => void) {
  function* feed() {
    let read = 0;
    for (const chunk of chunksOf(file)) {
      yield chunk;
      onRead?.((read += chunk.length));
    }
  }
  try {
    await compression.decode(feed(), sink);
  } catch (error) {
    if (error instanceof TareError) throw error;
    if (codeOf(error) === 'Z_BUF_ERROR') throw new TareError('it is truncated (the gzip stream ends early)');
    throw new TareError(`it is corrupt or truncated (${compression.name}: ${causeOf(error)})`);
  }
}
