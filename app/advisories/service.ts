// What OSV's API and its database have in common as sources of records.
import { addressOf } from '../platform/network/address';
import { isMissing } from '../platform/network/failure';
import { type Circumstances, type Http, httpFor, textUpTo } from '../platform/network/http';
import { type Damage, MAX_RECORD_BYTES, type OsvRecord, readRecord } from './record';

export interface Service extends Circumstances {
  /** It has no credentials, and ends with a slash. */
  address: string;
  http: Http;
  offline?: boolean | undefined;
}

/** No registry's credentials go to it. A login in its own address does. */
export function serviceAt(url: string, options: Omit<Service, 'address' | 'http'>): Service {
  const index = { url, reason: 'the settings for advisories', isPublic: false };
  const setup = { indexes: [index], credentialsFor: () => ({}), credentialsHint: 'in its address' };
  return { ...options, address: addressOf(index), http: httpFor(setup, { ...options, pauses: new Map() }) };
}

/** Null where the service no longer has it. */
export async function fetchRecord(
  { address, http }: Service,
  path: string,
  id: string,
): Promise<OsvRecord | Damage | null> {
  try {
    const text = await http.get(address + path, {}, textUpTo(MAX_RECORD_BYTES));
    return (await readRecord(id, text)) ?? { name: id, cause: 'it is no OSV record', about: [] };
  } catch (error) {
    if (isMissing(error)) return null;
    throw error;
  }
}

const REQUESTS_AT_ONCE = 8;

/** A few at a time. The first failure leaves the rest undone. */
export async function eachInTurns<Item, Answer>(items: Item[], work: (item: Item) => Promise<Answer>) {
  const [answers, waiting] = [[] as Answer[], [...items.entries()].reverse()];
  const takeTurns = async () => {
    for (let next; (next = waiting.pop());) answers[next[0]] = await work(next[1]);
  };
  await Promise.all(Array.from({ length: REQUESTS_AT_ONCE }, takeTurns)).finally(() => waiting.splice(0));
  return answers;
}

export const dayOf = (time: number) => new Date(time).toISOString().slice(0, 10);
