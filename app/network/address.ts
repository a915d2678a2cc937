import { unescape } from 'node:querystring';
import { TareError } from '../model/errors';
import type { Index } from './setup';

export function urlOf({ url, reason }: Pick<Index, 'url' | 'reason'>): URL {
  // The value is left out of the message: in one that cannot be parsed, a password cannot be found and removed.
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new TareError(`the registry set by ${reason} is not an http or https address`);
  return new URL(url);
}

/** An index's address as it is shown and stored: without credentials, and with a final slash. */
export function addressOf(index: Pick<Index, 'url' | 'reason'>): string {
  const { origin, pathname } = urlOf(index);
  return origin + pathname.replace(/\/*$/, '/');
}

export function basicAuthorization(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
}

/** The credentials written into an index's address, if `url` is of that origin. The closest path wins. */
export function embeddedAuthorization(indexes: Index[], url: URL): string | undefined {
  const own = indexes.map(urlOf).filter((index) => index.origin === url.origin && (index.username || index.password));
  const index = own.find(({ pathname }) => url.pathname.startsWith(pathname)) ?? own[0];
  return index && basicAuthorization(unescape(index.username), unescape(index.password));
}
