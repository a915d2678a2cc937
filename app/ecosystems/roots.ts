import { type Archive, type Entry, textOf } from '../core/archive/entry';
import { tidyPath } from '../core/archive/names';
import { MIB } from '../model/limits';

const MAX_MANIFEST_BYTES = 16 * MIB;

/** The one folder, with its slash, that holds every entry of an archive. Empty if there is none. */
export function sharedRoot(archive: Archive): string {
  if (archive.format === 'folder') return '';
  const first = tidyPath(archive.entries[0]?.path ?? '');
  const root = first.slice(0, first.indexOf('/') + 1);
  if (root === '/' || root === '../') return '';
  return archive.entries.every((entry) => entry.path.startsWith(root) || tidyPath(entry.path).startsWith(root))
    ? root
    : '';
}

export function withoutRoot(root: string): (name: string) => string {
  return (name) => {
    const path = tidyPath(name);
    return path.startsWith(root) ? path.slice(root.length) : path;
  };
}

/** The entry that an installer would leave at `path`: the last one. */
export function findEntry(archive: Archive, path: string): Entry | undefined {
  const name = path.slice(path.lastIndexOf('/') + 1);
  return archive.entries.findLast((entry) => entry.path.endsWith(name) && tidyPath(entry.path) === path);
}

/** Empty for a manifest that is missing or absurdly large. */
export function manifestText(entry: Entry | undefined): string {
  return entry && entry.size <= MAX_MANIFEST_BYTES ? textOf(entry) : '';
}

export function jsonIdentity(manifest: Entry | undefined): { name: string | null; version: string | null } {
  try {
    const { name, version } = JSON.parse(manifestText(manifest)) as Record<string, unknown>;
    return { name: typeof name === 'string' ? name : null, version: typeof version === 'string' ? version : null };
  } catch {
    return { name: null, version: null };
  }
}
