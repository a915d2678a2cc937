// Registries take tokens in the login, the path, the query and the fragment, and a token can look like any other word.
// So an address is shown with only the parts that are known to be no secret.

const HIDDEN = '…';
/** The words of which the usual paths of registries are made. */
const PLAIN_WORDS = new Set(
  `${HIDDEN} all api artifactory cargo central content cpu crates download gem gems go golang group groups hosted index
  internal io local m2 main maven maven2 mirror mod nexus npm packages packaging pip private projects proxy public pypi
  python registry release releases remote repo repositories repository root ruby rubygems simple snapshots virtual whl`.split(
    /\s+/,
  ),
);
/** On these hosts a path names a repository, and a token is never a part of it. */
const CODE_HOST =
  /^(?:(?:codeload\.|www\.)?github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|git\.sr\.ht|[\w-]+\.googlesource\.com)$/i;

const SCHEME = String.raw`[a-z][\w+.-]{0,30}(?::|%3A)(?:\/|%2F){2}`;
const IN_TEXT = new RegExp(`${SCHEME}\\S*`, 'gi');
const WITH_SCHEME = new RegExp(`^${SCHEME}`, 'i');
/** `user@host:path` as git takes it, or an address whose scheme was forgotten. */
const WITHOUT_SCHEME = /^(?:[^\s/@]+@[\w.-]+(?::(?!\/\/)|\/)|(?:\/\/)?[\w-]+(?:\.[\w-]+)+(?::\d+)?[/?]|\/\/[^/]*@)/;
const PARTS =
  /^(?:[^/?#]*@)?((?:[\w.-]|\$\{\w+\})+|\[[\da-f:.]+\])(:\d+(?=[/?#]|$))?([/:][^?#]*)?(?:\?[^#]*)?(#.*)?$/is;

/** What `storedAddress` puts in the place of all that it leaves out. */
export const ADDRESS_DIGEST = /#digest-[\da-f]{16}$/;

function isPlain(segment: string, isLast: boolean): boolean {
  if (/^(?:v?\d{1,9}|\$\{\w+\})$/.test(segment)) return true;
  if (isLast && /^[\w.-]+\.git(?:@[\da-f]{7,12}|@[\da-f]{40})?$/.test(segment)) return true;
  return segment.split(/[-_.+]/).every((word) => word === '' || PLAIN_WORDS.has(word));
}

function shownParts(scheme: string, rest: string): string {
  if (/^(?:file|tare):/i.test(scheme) && !/^[^/]*@/.test(rest)) return scheme + rest;
  const [, host, port = '', path = '', fragment = ''] = PARTS.exec(rest.replace(ADDRESS_DIGEST, '')) ?? [];
  // A password with a slash in it would pass for a host and a path.
  if (host === undefined || (path.startsWith(':') && !/git|ssh|^$/i.test(scheme))) return scheme + (rest && HIDDEN);
  const isCode = CODE_HOST.test(host);
  const segments = path
    .slice(1)
    .split('/')
    .map((segment, at, all) => (isCode || isPlain(segment, at === all.length - 1) ? segment : HIDDEN));
  const isCommit =
    (isCode || /git/i.test(scheme) || path.endsWith('.git')) && /^#(?:[\da-f]{3,12}|[\da-f]{40})$/.test(fragment);
  return scheme + host + port + path.slice(0, 1) + segments.join('/') + (isCommit ? fragment : '');
}

/** The one way to show an address. Of a text that is none, such as a path or a version, only addresses in it change. */
export function shownAddress(address: string): string {
  const scheme =
    WITH_SCHEME.exec(address)?.[0] ?? (WITHOUT_SCHEME.test(address) ? /^(?:\/\/)?/.exec(address)![0] : null);
  return scheme === null ? withShownAddresses(address) : shownParts(scheme, address.slice(scheme.length));
}

/** A sentence with each address in it as it may be shown. */
export function withShownAddresses(text: string): string {
  return text.replace(IN_TEXT, (word) => {
    const address = word.replace(/[.,;:)'">]{1,4}$/, '');
    return shownAddress(address) + word.slice(address.length);
  });
}
