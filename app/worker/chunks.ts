import { TareError } from '../model/errors';
import { KIB } from '../model/limits';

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

async function* chunksOfText(text: string): AsyncGenerator<Uint8Array> {
  const bytes = Buffer.from(text);
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) yield bytes.subarray(start, start + CHUNK_BYTES);
}

/** A short text itself, and for a long one the number of its chunks' offer. */
export function textOrOffer(text: string): string | number {
  return text.length <= CHUNK_BYTES ? text : offerChunks(chunksOfText(text));
}

export async function nextChunk(offer: number): Promise<Uint8Array | null> {
  const next = await offered.get(offer)?.next();
  if (!next) throw new TareError('That answer has been read to its end.');
  if (!next.done) return new Uint8Array(typeof next.value === 'string' ? Buffer.from(next.value) : next.value);
  offered.delete(offer);
  return null;
}
