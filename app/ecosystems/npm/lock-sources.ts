import { type KeyKinds, type Term, anyOf, termsOfTable } from '../install-terms';
import { posix } from 'node:path';
import { FROM_REGISTRY, type LockedSource, type ReadCompanion } from '../lock-format';
import { entriesOf, escapeRegExp, tableIn } from '../manifest';

export const DEPENDENCY_KEYS = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'];

/** Splits `name@rest`, where the name may itself begin with `@`. */
export function splitName(text: string): [name: string, rest: string] {
  const at = text.indexOf('@', 1);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}

/** A registry's path to a file. No part before the name may be a scope, or belong to another file's path. */
const TARBALL = /^(?:\/(?!@|-\/)[^/]+(?<!\.tgz))*?\/((?:@[^/]+\/)?[^/@]+)\/(?:-|download)\/(?:@[^/]+\/)?([^/]+)\.tgz$/;
const MAX_PATH_LENGTH = 1000;

/** Where a resolved address leads. A registry's tarball is named after its package and version. */
export function resolvedSource(url: string | undefined, name: string, version: string): LockedSource {
  if (!url) return FROM_REGISTRY;
  if (/^(?:git[+:@]|github:|ssh:)|\.git(?:#|$)|#commit=|^https:\/\/codeload\./.test(url)) return { kind: 'git', url };
  if (!/^https?:/.test(url)) return { kind: url.startsWith('workspace:') ? 'workspace' : 'path', url };
  const plain = url.replace(/#.*/, '');
  const path = (URL.parse(plain)?.pathname ?? '').replace(/%(?:2[bf]|40)/gi, (code) => decodeURIComponent(code));
  if (path.length > MAX_PATH_LENGTH || /%|\/\.\.?\//.test(path)) return { kind: 'url', url: plain };
  const [, owner, file = ''] = TARBALL.exec(path) ?? [];
  const start = `${owner?.replace(/^@.*\//, '')}-`;
  if (owner && file.startsWith(start) && /^\d/.test(file.slice(start.length))) {
    const actual = { name: owner, version: file.slice(start.length) };
    return { kind: 'registry', url: plain, ...((owner !== name || actual.version !== version) && { actual }) };
  }
  // Some registries have a folder for each package or version, and no `-` in their paths.
  const [, before = '@', after = ''] = new RegExp(`^(.*?)/${escapeRegExp(name)}/(.*)`).exec(path) ?? [];
  const isOwn = new RegExp(
    `^(?:${escapeRegExp(version)}/[^/]+|(?:-/)?(?:[^/]*[-_])?${escapeRegExp(version)}\\.tgz|-/[^/]+/[^/]+-${escapeRegExp(version)}\\.tgz)$`,
  );
  return { kind: !/(?:^|\/)@[^/]*$|\/-(?:\/|$)/.test(before) && isOwn.test(after) ? 'registry' : 'url', url: plain };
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

/** The keys of a locked package. The first ones are read as its version, source, hashes, scope and links. */
const ENTRY_KEYS: KeyKinds = {
  harmless:
    anyOf(`name version resolved resolution integrity checksum link inbundle bundled dev optional devoptional peer
    extraneous license funding deprecated from id uid transitivepeerdependencies patched`),
  choice: anyOf(`os cpu libc engines conditions peerdependencies(?:meta)? optionalpeers acceptdependencies`),
  scripts: anyOf(`hasinstallscript requiresbuild prepare dependenciesmeta`),
};

/** Clients differ in whether they write `npm:` before a range, and `./` before a command's file. */
export function entryTerms(entry: unknown): Term[] {
  return termsOfTable(entry, ENTRY_KEYS).map((term) => ({
    ...term,
    value: term.value.replace(/^(?:npm:(?!.*@)|\.\/)/, ''),
  }));
}

/** Undefined where the file is missing, so that the setting which names it stays unexplained. */
export function patchAt(path: unknown, companion: ReadCompanion): { path: string; text: string } | undefined {
  const text = typeof path === 'string' ? companion(path) : null;
  return text === null ? undefined : { path: posix.normalize(String(path)), text };
}
