import { type Archive, type Entry, contentOf } from '../core/archive/entry';
import { readArchive } from '../core/archive/open';
import { naming } from '../model/errors';

/** The entries of the archives that a package wraps its files in. The outer archive takes over their stores. */
export async function unwrap(outer: Archive, inner: Entry[]): Promise<Archive> {
  const archives: Archive[] = [];
  for (const entry of inner) {
    archives.push(await naming(entry.path, () => readArchive(contentOf(entry), undefined, 1)));
    outer.stores.push(...archives.at(-1)!.stores);
  }
  return {
    ...outer,
    entries: archives.flatMap(({ entries }) => entries),
    oddities: [outer, ...archives].flatMap(({ oddities }) => oddities),
  };
}
