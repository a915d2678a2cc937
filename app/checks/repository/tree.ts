// A commit's files, read from git's objects. Nothing is checked out.
import { posix } from 'node:path';
import { type ByteStore, appendBytes } from '../../core/archive/byte-store';
import { type Entry, textOf } from '../../core/archive/entry';
import { decodeName } from '../../core/archive/names';
import { entryQuota } from '../../core/archive/quota';
import { TareError } from '../../model/errors';
import { MAX_PATH_BYTES } from '../../model/limits';
import { gitOutput, streamGit } from '../../platform/system/git';

export interface CommitTree {
  /** Of files and links, by their paths. */
  sizes: Map<string, number>;
  /** Follows links. Null where there is no file. `keepLink` leaves the last one as it is. */
  resolve(path: string, keepLink?: boolean): string | null;
  submoduleOf(path: string): string | undefined;
  /** By their paths. The bytes go into the tree's store. */
  read(paths: Iterable<string>): Promise<Map<string, Entry>>;
}

const [LINK, SUBMODULE] = ['120000', '160000'];
/** As in Linux. */
const MAX_LINKS_FOLLOWED = 40;

/** `a/b/c` gives `a/b/`, `a/` and the root. */
export function foldersAbove(path: string): string[] {
  const ends = [...path.matchAll(/\//g)].map(({ index }) => index + 1);
  return [0, ...ends].map((end) => path.slice(0, end)).toReversed();
}

export async function treeAt(gitFolder: string, commit: string, store: ByteStore): Promise<CommitTree> {
  const listing = await gitOutput(gitFolder, ['ls-tree', '-r', '-z', '--long', '--full-tree', commit]);
  const blobs = new Map<string, { mode: string; id: string; size: number }>();
  const submodules = new Set<string>();
  const admitListed = entryQuota();
  for (let at = 0; at < listing.length; at = listing.indexOf(0, at) + 1) {
    const tab = listing.indexOf('\t', at);
    const [mode = '', , id = '', size] = listing.toString('latin1', at, tab).split(/ +/);
    const path = decodeName(listing.subarray(tab + 1, listing.indexOf(0, at)));
    admitListed(path, 0);
    if (mode === SUBMODULE) submodules.add(`${path}/`);
    else blobs.set(path, { mode, id, size: Number(size) });
  }

  const admit = entryQuota();
  async function read(paths: Iterable<string>): Promise<Map<string, Entry>> {
    const wanted = [...new Set(paths)].map((path) => ({ path, ...blobs.get(path)! }));
    let end = store.size;
    // Git puts a line feed before and after each object.
    const entries = wanted.map(({ path, mode, size }): Entry => {
      admit(path, size);
      const span = { store, offset: (end += size + 2) - size - 1, length: size };
      return {
        path,
        kind: mode === LINK ? 'symlink' : 'file',
        executable: mode === '100755',
        size,
        span,
        deflated: null,
      };
    });
    const input = wanted.map(({ id }) => `${id}\n`).join('');
    for await (const chunk of streamGit(gitFolder, ['cat-file', '--batch='], { input })) appendBytes(store, chunk);
    if (store.size !== end) throw new TareError('the clone lacks some files of that commit; check the commit out once');
    return new Map(entries.map((entry) => [entry.path, entry]));
  }

  const isLink = (path: string) => blobs.get(path)!.mode === LINK && blobs.get(path)!.size <= MAX_PATH_BYTES;
  const links = await read([...blobs.keys()].filter(isLink));
  function resolve(start: string, keepLink = false): string | null {
    for (let [path, left] = [start, MAX_LINKS_FOLLOWED]; left > 0; left--) {
      if (blobs.has(path) && (keepLink || !links.has(path))) return path;
      const link = [path, ...foldersAbove(path).map((folder) => folder.slice(0, -1))].find((each) => links.has(each));
      if (link === undefined) break;
      path = posix.join(posix.dirname(link), textOf(links.get(link)!), path.slice(link.length));
    }
    return null;
  }

  return {
    sizes: new Map([...blobs].map(([path, { size }]) => [path, size])),
    resolve,
    submoduleOf: (path) => foldersAbove(path).find((folder) => submodules.has(folder)),
    read,
  };
}
