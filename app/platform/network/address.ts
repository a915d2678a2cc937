import { createHash } from 'node:crypto';
import { unescape } from 'node:querystring';
import { TareError } from '../../model/errors';
import { ADDRESS_DIGEST, shownAddress } from '../../model/shown-address';
import type { Index } from './setup';

const withFinalSlash = (path: string) => `${path.replace(/(?<!\/)\/+$/, '')}/`;

export function urlOf({ url, reason }: Pick<Index, 'url' | 'reason'>): URL {
  // The value is left out of the message: in one that cannot be parsed, a password cannot be found and removed.
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new TareError(`the registry set by ${reason} is not an http or https address`);
  return new URL(url);
}

/** True for what `storedAddress` made of an address that it could not keep whole. No request can go there. */
export const isAbridged = (address: string) =>
  ADDRESS_DIGEST.test(address) && shownAddress(address) === address.replace(ADDRESS_DIGEST, '');

/**
 * The one way to store an address: as it is shown, and with a digest of the whole where that has more. The login is
 * no part of the digest, since it does not make another source, and a password could be guessed from it.
 */
export function storedAddress(address: string): string {
  if (isAbridged(address)) return address;
  const [shown, whole] = [shownAddress(address), address.replace(/^([^/]*\/\/)?[^/?#]*@/, '$1')];
  if (shown === whole || shown === address) return shown;
  return `${shown}#digest-${createHash('sha256').update(whole).digest('hex').slice(0, 16)}`;
}

/** An index's address as it is asked: without its login, and with a final slash. Its path may still hold a token. */
export function addressOf(index: Pick<Index, 'url' | 'reason'>): string {
  if (isAbridged(index.url)) return index.url;
  const { origin, pathname } = urlOf(index);
  return origin + withFinalSlash(pathname);
}

export function basicAuthorization(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
}

/** The same for an address that a lockfile or a project names, which may hold variables or be no address at all. */
export function sourceAddress(url: string): string {
  if (isAbridged(url)) return url;
  const plain = url.replace(/^([^/]*\/\/)[^/]*@/, '$1').replace(/[?#].*/s, '');
  const parsed = plain.includes('${') ? null : URL.parse(plain);
  return withFinalSlash(parsed && /^https?:$/.test(parsed.protocol) ? parsed.origin + parsed.pathname : plain);
}

/** Equal for two spellings of one source, and safe to store. */
export const sourceId = (url: string) => storedAddress(sourceAddress(url));

/** What a lockfile knows a registry by when it gives only a prefix, as pnpm's does in `work:1.0.1`. */
export const prefixAddress = (prefix: string) => `prefix:${prefix}/`;

/** A source in a sentence, where its path would say little. */
export function originText(url: string): string {
  const prefix = /^prefix:([\w.-]+)\/$/.exec(url)?.[1];
  if (prefix) return `the prefix "${prefix}:"`;
  const address = URL.parse(shownAddress(sourceAddress(url)));
  return address?.host ? `${address.protocol}//${address.host}` : 'an address that cannot be read';
}

/** The credentials of an index itself, if `url` is of that origin. The closest path wins. */
export function embeddedAuthorization(indexes: Index[], url: URL): string | undefined {
  const own = indexes.flatMap((index) => {
    const { origin, pathname, username, password } = urlOf(index);
    const login = username || password ? basicAuthorization(unescape(username), unescape(password)) : undefined;
    const authorization = login ?? index.authorization;
    return origin === url.origin && authorization ? [{ pathname, authorization }] : [];
  });
  return (own.find(({ pathname }) => url.pathname.startsWith(pathname)) ?? own[0])?.authorization;
}
