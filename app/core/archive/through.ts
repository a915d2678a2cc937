import { Readable, type Transform, pipeline } from 'node:stream';

/** What a transform makes of some chunks. A failure of either is thrown to the reader. */
export function through(chunks: Iterable<Buffer>, transform: Transform): AsyncIterable<Buffer> {
  return pipeline(Readable.from(chunks, { highWaterMark: 1 }), transform, () => {});
}
