import { posix } from 'node:path';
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

/** Whether a manifest asks for a name for development alone. */
export function isDevIn(manifest: Record<string, unknown>, name: string): boolean {
  const has = (key: string) => Object.hasOwn(Object(manifest[key]), name);
  return has('devDependencies') && !has('dependencies') && !has('optionalDependencies');
}

/** What an installed package needs. */
export function neededBy(manifest: unknown): [string, unknown][] {
  return requested({ ...tableIn(manifest), devDependencies: null });
}

/** The package.json in a folder beside the lockfile; null if there is none to read. */
export function projectManifest(companion: ReadCompanion, folder = '.'): Record<string, unknown> | null {
  try {
    return tableIn(JSON.parse(companion(posix.join(folder, 'package.json')) ?? ''));
  } catch {
    return null;
  }
}

/** No real tree is nested this deep. */
const MAX_NESTING = 64;

/** As Node does: the locked key that is nearest to a place, in it or above it. None if the package is not locked. */
export function nearestKeys(
  locked: Record<string, unknown>,
  place: string,
  keyIn: (prefix: string) => string,
): string[] {
  let end = place.length;
  for (let depth = 0; end > 0 && depth < MAX_NESTING; depth++) {
    const key = keyIn(`${place.slice(0, end)}/`);
    if (Object.hasOwn(locked, key)) return [key];
    end = place.lastIndexOf('/', end - 1);
  }
  return Object.hasOwn(locked, keyIn('')) ? [keyIn('')] : [];
}
