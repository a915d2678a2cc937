import { unescape } from 'node:querystring';
import { TareError } from '../model/errors';
import type { Index } from './setup';

const withFinalSlash = (path: string) => `${path.replace(/(?<!\/)\/+$/, '')}/`;

export function urlOf({ url, reason }: Pick<Index, 'url' | 'reason'>): URL {
  // The value is left out of the message: in one that cannot be parsed, a password cannot be found and removed.
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new TareError(`the registry set by ${reason} is not an http or https address`);
  return new URL(url);
}

/** An index's address as it is shown and stored: without credentials, and with a final slash. */
export function addressOf(index: Pick<Index, 'url' | 'reason'>): string {
  const { origin, pathname } = urlOf(index);
  return origin + withFinalSlash(pathname);
}

export function basicAuthorization(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
}

/** The same for an address that a lockfile or a project names, which may hold variables or be no address at all. */
export function sourceAddress(url: string): string {
  const plain = url.replace(/^([^/]*\/\/)[^/]*@/, '$1').replace(/[?#].*/s, '');
  const parsed = plain.includes('${') ? null : URL.parse(plain);
  return withFinalSlash(parsed && /^https?:$/.test(parsed.protocol) ? parsed.origin + parsed.pathname : plain);
}

/** Some registries take a token as a part of the path, so a report names a source by its origin. */
export function originText(url: string): string {
  const address = URL.parse(sourceAddress(url));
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
