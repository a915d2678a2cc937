import { TareError } from '../model/errors';
import type { ReportRequest } from '../report/request';

const running = new Map<number, AsyncIterator<string | Buffer>>();
let started = 0;

/** The main process draws an export from here chunk by chunk, so that no query needs to carry a path. */
export async function startExport(format: string, request: ReportRequest): Promise<number> {
  const { FORMATS } = await import('../report/formats');
  running.set(
    ++started,
    FORMATS.find(({ id }) => id === format)!
      .write(request)
      [Symbol.asyncIterator](),
  );
  return started;
}

export async function nextChunk(id: number): Promise<Uint8Array | null> {
  const next = await running.get(id)?.next();
  if (!next) throw new TareError('That export has ended.');
  if (!next.done) return new Uint8Array(typeof next.value === 'string' ? Buffer.from(next.value) : next.value);
  running.delete(id);
  return null;
}
