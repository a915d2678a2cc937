// The changelog that a package's repository has at the commit of a release.
import { createStore, releaseStore } from '../../core/archive/byte-store';
import type { Snapshot } from '../../core/snapshot';
import type { ReleaseNotes } from '../../model/release-notes';
import type { Sides } from '../../model/report';
import { shortCommit } from '../../model/repository';
import { MAX_NOTES_BYTES, mayHoldNotes, releaseNotesOf } from '../release-notes';
import { claimsOf, rulesFor, shippedIn } from './claims';
import { layoutOf } from './layout';
import type { Located } from './locate';
import { treeAt } from './tree';

const MAX_FILES = 2000;

/** `snapshot` is the later side, and `located` its commit. */
export async function notesInCommit(
  snapshot: Snapshot,
  { found, gitFolder }: Located,
  versions: Sides<string>,
): Promise<ReleaseNotes | null> {
  const [name, store] = [snapshot.identity.name ?? '', createStore()];
  try {
    const tree = await treeAt(gitFolder, found.commit, store);
    const { folder } = await layoutOf(
      shippedIn(snapshot),
      await rulesFor(snapshot),
      tree,
      (await claimsOf(snapshot)).folder,
    );
    // The changelog at the top of a monorepo is the package's own only where the whole repository has its version.
    const tag = found.foundBy === 'tag' ? found.foundIn : (found.heldBy?.replace(/^refs\/tags\//, '') ?? '');
    const isOfAll = tag.replace(/^v/, '') === snapshot.identity.version?.replace(/^v/, '');
    for (const root of new Set([folder, ...(isOfAll ? [''] : [])])) {
      let left = 4 * MAX_NOTES_BYTES;
      const files = [...tree.sizes.keys()]
        .filter((path) => path.startsWith(root) && mayHoldNotes(path.slice(root.length), name, versions))
        .slice(0, MAX_FILES)
        .flatMap((path) => {
          const target = tree.resolve(path);
          return target !== null && (left -= tree.sizes.get(target)!) >= 0
            ? { path: path.slice(root.length), target }
            : [];
        });
      const read = await tree.read(files.map(({ target }) => target));
      const entries = new Map(files.map(({ path, target }) => [path, { ...read.get(target)!, path }]));
      const { releaseNotes } = releaseNotesOf({ name, versions, entries: { old: entries, new: entries } });
      if (releaseNotes)
        return {
          ...releaseNotes,
          outside: `${root && `${root} of `}its repository at ${tag || shortCommit(found.commit)}`,
        };
    }
    return null;
  } finally {
    releaseStore(store);
  }
}
