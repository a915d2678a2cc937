import { TareError } from '../../../model/errors';
import type { TextOrOffer } from '../../../model/file-view';
import { KIB } from '../../../model/limits';

type Chunk = string | Uint8Array;

/** The page takes about 10 ms to receive each megabyte, and can do nothing else meanwhile. */
const CHUNK_BYTES = 512 * KIB;

const offered = new Map<number, AsyncIterator<Chunk>>();
let offers = 0;

/** Keeps a long answer, to be drawn by `nextChunk` under the number that this returns. */
export function offerChunks(chunks: AsyncIterable<Chunk>): number {
  offered.set(++offers, chunks[Symbol.asyncIterator]());
  return offers;
}

async function* chunksOfBytes(bytes: Buffer): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) yield bytes.subarray(start, start + CHUNK_BYTES);
}

export function textOrOffer(text: string): TextOrOffer {
  if (text.length <= CHUNK_BYTES) return text;
  const bytes = Buffer.from(text);
  return { offer: offerChunks(chunksOfBytes(bytes)), chunks: Math.ceil(bytes.length / CHUNK_BYTES) };
}

export async function nextChunk(offer: number): Promise<Uint8Array | null> {
  const next = await offered.get(offer)?.next();
  if (!next) throw new TareError('That answer has been read to its end.');
  if (!next.done) return new Uint8Array(typeof next.value === 'string' ? Buffer.from(next.value) : next.value);
  offered.delete(offer);
  return null;
}
