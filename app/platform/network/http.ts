import type { Agent } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import fetch from 'make-fetch-happen';
import { version } from '../../../package.json';
import { TareError } from '../../model/errors';
import type { OnProgress } from '../../model/progress';
import { formatBytes } from '../../model/wording';
import { agentFor } from './agent';
import { RequestFailure, connectionFailure, statusFailure } from './failure';
import type { Setup } from './setup';

const PAUSES_MS = [250, 1000];
const LONGEST_WAIT_MS = 60_000;

export type Response = Awaited<ReturnType<typeof fetch>>;

/** Options that npm's libraries and make-fetch-happen both take. */
interface Transport {
  agent: (url: URL) => Agent;
  signal: AbortSignal | undefined;
  retry: { retries: 0 };
  headers: Record<string, string>;
}

export interface Http {
  /** Reads a successful answer. `read` runs again if the connection breaks. */
  get<T>(
    url: string,
    /** `json` is a query, which is posted. */
    options: { accept?: string; raw?: boolean; json?: object },
    read: (response: Response) => Promise<T>,
  ): Promise<T>;
  /** Gives a library's own request the same connections, retries and messages. */
  through<T>(url: string, request: (transport: Transport) => Promise<T>): Promise<T>;
}

export interface Circumstances {
  signal?: AbortSignal | undefined;
  onProgress?: OnProgress | undefined;
  /** By host, the answers that asked for a long pause. Work on many packages keeps them, so as not to ask again. */
  pauses?: Map<string, RequestFailure>;
  /** The system's proxy for an address, which only Electron can tell. */
  systemProxy?: ((url: string) => Promise<string | undefined>) | undefined;
}

/** An answer that was no success, in the shape that npm's libraries throw. */
interface Refusal {
  statusCode?: number;
  headers?: Partial<Record<string, string[]>>;
}

/** Reads an answer as text, and refuses one that is larger than this. */
export const textUpTo = (maxBytes: number) => async (response: Response) => {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response.body as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > maxBytes)
      throw new TareError(`an answer is larger than the limit of ${formatBytes(maxBytes)}`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
};

export function httpFor(setup: Setup, { signal, onProgress, systemProxy, pauses }: Circumstances): Http {
  async function attempt<T>(url: string, request: (transport: Transport) => Promise<T>): Promise<T> {
    const proxy = await systemProxy?.(url);
    let { host } = new URL(url);
    let hasAnswered = false;
    const agent = (hop: URL) => {
      [host, hasAnswered] = [hop.host, false];
      return agentFor(hop, setup, proxy, () => (hasAnswered = true));
    };
    try {
      return await request({ agent, signal, retry: { retries: 0 }, headers: { 'user-agent': `tare/${version}` } });
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof TareError) throw error;
      const { statusCode, headers } = error as Refusal;
      if (!statusCode) throw connectionFailure(host, error, hasAnswered);
      throw statusFailure(host, statusCode, headers?.['retry-after']?.[0], setup.credentialsHint);
    }
  }

  const through: Http['through'] = async (url, request) => {
    if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
      throw new TareError('the registry gives no http or https address for it');
    const { host } = new URL(url);
    if (pauses?.has(host)) throw pauses.get(host)!;
    for (const pause of PAUSES_MS) {
      try {
        return await attempt(url, request);
      } catch (error) {
        if (!(error instanceof RequestFailure) || error.kind !== 'passing') throw error;
        const wait = error.retryAfterMs ?? pause;
        if (wait > LONGEST_WAIT_MS) {
          pauses?.set(host, error);
          throw error;
        }
        const label = `Waiting ${Math.ceil(wait / 1000)} s, as ${host} asks`;
        if (error.retryAfterMs) onProgress?.({ label, unit: 'bytes', done: 0, total: null });
        await setTimeout(wait, undefined, { signal });
      }
    }
    return attempt(url, request);
  };

  return {
    through,
    get: (url, { accept = '*/*', raw = false, json }, read) =>
      through(url, async (transport) => {
        // Some servers label a .tar.gz as gzip-encoded, and decoding it would break its hash.
        const headers = { ...transport.headers, accept, ...(raw && { 'accept-encoding': 'identity' }) };
        const query = json && {
          method: 'POST',
          body: JSON.stringify(json),
          headers: { ...headers, 'content-type': 'application/json' },
        };
        const options = { ...transport, headers, compress: !raw, ...query };
        const response = await fetch(url, options as fetch.FetchOptions);
        if (response.ok) return read(response);
        response.body.on('error', () => {}).resume();
        throw Object.assign(new Error(), { statusCode: response.status, headers: response.headers.raw() });
      }),
  };
}
