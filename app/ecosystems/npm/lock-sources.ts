import { FROM_REGISTRY, type LockedSource, type ReadCompanion } from '../lock-format';
import { entriesOf, tableIn } from '../manifest';

export const DEPENDENCY_KEYS = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'];

/** Splits `name@rest`, where the name may itself begin with `@`. */
export function splitName(text: string): [name: string, rest: string] {
  const at = text.indexOf('@', 1);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}

/** Where a resolved address leads. A registry's tarball is named after its package and version. */
export function resolvedSource(url: string | undefined, name: string, version: string): LockedSource {
  if (!url) return FROM_REGISTRY;
  if (/^(?:git[+:@]|github:|ssh:)|\.git(?:#|$)|#commit=|^https:\/\/codeload\./.test(url)) return { kind: 'git', url };
  if (!/^https?:/.test(url)) return { kind: url.startsWith('workspace:') ? 'workspace' : 'path', url };
  const plain = url.replace(/#.*/, '');
  const path = plain.replace(/\?.*/, '').replace(/%2f/gi, '/').replace(/%2b/gi, '+');
  const isUsual =
    path.includes(`/${name}/`) && (path.endsWith(`-${version}.tgz`) || path.includes(`/${name}/${version}/`));
  return { kind: isUsual ? 'registry' : 'url', url: plain };
}

/** What a manifest, or a lockfile's record of one, asks for, as `[name, range]`. */
export function requested(manifest: unknown): [string, unknown][] {
  return DEPENDENCY_KEYS.flatMap((key) => entriesOf(tableIn(manifest)[key]));
}

/** The same for the package.json beside the lockfile; null if there is none to read. */
export function requestedByProject(companion: ReadCompanion): [string, unknown][] | null {
  try {
    return requested(JSON.parse(companion('package.json') ?? ''));
  } catch {
    return null;
  }
}
