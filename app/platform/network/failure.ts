import { STATUS_CODES } from 'node:http';
import { TareError, codeOf } from '../../model/errors';

/** A request that failed. Its message is Tare's own: the libraries' messages quote whole addresses. */
export class RequestFailure extends TareError {
  constructor(
    message: string,
    readonly kind: 'missing' | 'refused' | 'unreachable' | 'passing',
    readonly retryAfterMs: number | null = null,
    readonly status: number | null = null,
  ) {
    super(message);
  }
}

export function isMissing(error: unknown): boolean {
  return error instanceof RequestFailure && error.kind === 'missing';
}

/** True where the cache is the next best thing to an answer. */
export function isOutOfReach(error: unknown): error is RequestFailure {
  return error instanceof RequestFailure && (error.kind === 'unreachable' || error.kind === 'passing');
}

/** Retry-After holds seconds or a date. */
function waitOf(retryAfter: string | null | undefined): number | null {
  const wait = /^\d+$/.test(retryAfter ?? '') ? Number(retryAfter) * 1000 : Date.parse(retryAfter ?? '') - Date.now();
  return Number.isNaN(wait) ? null : Math.max(0, wait);
}

export function statusFailure(host: string, status: number, retryAfter: string | null | undefined, hint: string) {
  const answer = `${host} answered ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  if (status === 404 || status === 410) return new RequestFailure(answer, 'missing');
  if (status === 401 || status === 403)
    return new RequestFailure(`${answer}; check the credentials ${hint}`, 'refused', null, status);
  if (status !== 408 && status !== 429 && status < 500) return new RequestFailure(answer, 'refused');
  const wait = waitOf(retryAfter);
  const advice = wait ? `try again in ${Math.ceil(wait / 1000)} s` : 'try again later';
  return new RequestFailure(`${answer}; ${advice}`, 'passing', wait);
}

const CAUSES: [RegExp, RequestFailure['kind'], string][] = [
  [/ECONNREFUSED/, 'unreachable', 'could not be reached: the connection was refused'],
  [/ENOTFOUND|EAI_/, 'unreachable', 'could not be reached: its name was not found; check the network'],
  [/UNREACH|ENETDOWN|EADDRNOTAVAIL/, 'unreachable', 'could not be reached: there is no route to it; check the network'],
  [/ECONNECTIONTIMEOUT|ETIMEDOUT/, 'unreachable', 'could not be reached: the connection timed out'],
  [/TIMEOUT|-timeout/, 'passing', 'stopped answering: the request timed out'],
  [/ECONNRESET|EPIPE|PREMATURE|Z_BUF_ERROR/, 'passing', 'cut the connection before the answer was complete'],
  [
    /CERT|SELF_SIGNED|UNABLE_TO_/,
    'refused',
    'has a certificate that is not trusted; name its authority in NODE_EXTRA_CA_CERTS',
  ],
  [/EMAXREDIRECT/, 'refused', 'redirects without end'],
  [/invalid-json/, 'refused', 'did not answer with JSON; check the address of the registry'],
];

export function connectionFailure(host: string, error: unknown, hasAnswered: boolean): RequestFailure {
  const [code, type] = [codeOf(error), (error as { type?: string }).type];
  // Asking again would only multiply the wait.
  if (!hasAnswered && /EIDLETIMEOUT/.test(code ?? ''))
    return new RequestFailure(`${host} took the request and never answered: it timed out`, 'unreachable');
  const [, kind, cause] = CAUSES.find(([pattern]) => pattern.test(`${code} ${type}`)) ?? [];
  return new RequestFailure(
    `${host} ${cause ?? `could not be asked (${code ?? type ?? 'unknown cause'})`}`,
    kind ?? 'refused',
  );
}
