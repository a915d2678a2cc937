// Holds every file of a package against a commit.
import { readFilesOf } from '../read-files';
import { createStore, releaseStore } from '../../core/archive/byte-store';
import type { Entry } from '../../core/archive/entry';
import { type Comparison, pairSides } from '../../core/comparison';
import { type Snapshot, snapshotOfFolder } from '../../core/snapshot';
import { TareError, naming } from '../../model/errors';
import { type SourceCheck, type SourceFile, isRealDifference, shortCommit } from '../../model/repository';
import { ROLE_ORDER, rankOfRole } from '../../model/roles';
import { listedFew } from '../../model/wording';
import { claimsOf, rulesFor, shippedIn } from './claims';
import { SHARED, layoutOf } from './layout';
import type { Located } from './locate';
import { statusOf } from './status';
import { treeAt } from './tree';

export interface HeldPackage {
  check: SourceCheck;
  /** From the commit to the package. The old side holds only what is shipped, under the package's paths. */
  differences: Comparison;
}

/** A file that is accounted for stands on both sides, so that only the others show. */
function commitSide(snapshot: Snapshot, files: SourceFile[], sources: Map<string, Entry>): Entry[] {
  return files.flatMap(({ path, sourcePath, status, explained }) => {
    const shipped = snapshot.entries.get(path)!;
    if (status === 'same' || explained === 'packing-tool') return shipped;
    return sourcePath === null ? [] : { ...sources.get(sourcePath)!, path, executable: shipped.executable };
  });
}

async function inReadingOrder(files: SourceFile[], differences: Comparison): Promise<SourceFile[]> {
  const read = files.some(isRealDifference) ? await readFilesOf(differences) : [];
  const roles = new Map(read.map(({ pair, roles: { role } }) => [pair.path, role]));
  const rankOf = ({ role, explained, status }: SourceFile) =>
    role ? rankOfRole(role) : ROLE_ORDER.length + Number(explained === 'packing-tool') + 2 * Number(status === 'same');
  return files
    .map((file) => ({ ...file, role: isRealDifference(file) ? (roles.get(file.path) ?? 'runs') : null }))
    .toSorted((a, b) => rankOf(a) - rankOf(b) || (a.path < b.path ? -1 : 1));
}

/** The commit's bytes are let go when `work` ends. */
export async function withHeldPackage<T>(
  snapshot: Snapshot,
  { found, gitFolder }: Located,
  work: (held: HeldPackage) => Promise<T>,
): Promise<T> {
  const [rules, shipped, store] = [await rulesFor(snapshot), shippedIn(snapshot), createStore()];
  try {
    const tree = await naming(found.repository, () => treeAt(gitFolder, found.commit, store));
    const { folder, isNamed, manifests, counterpartOf } = await layoutOf(
      shipped,
      rules,
      tree,
      (await claimsOf(snapshot)).folder,
    );
    const placed = [...snapshot.entries.values()].map((entry) => ({ entry, sourcePath: counterpartOf(entry) }));
    const sources = await naming(found.repository, () =>
      tree.read(placed.flatMap(({ sourcePath }) => sourcePath ?? [])),
    );
    const packing = { ...shipped, commit: found.commit, manifests };
    const files = placed.map(({ entry, sourcePath }): SourceFile => {
      const outcome = statusOf(entry, sourcePath === null ? null : sources.get(sourcePath)!, rules, packing);
      const submodule = tree.submoduleOf(folder + entry.path);
      const remark = submodule ? `It lies in the submodule ${submodule}, which Tare does not read.` : outcome.remark;
      return { path: entry.path, sourcePath, ...outcome, remark, role: null };
    });

    // Any two projects may have the same licence, or the same empty file.
    const isOwn = ({ path, status }: SourceFile) =>
      status === 'same' && !SHARED.test(path) && snapshot.entries.get(path)!.size > 0;
    if (!isNamed && !files.some(isOwn)) {
      const cause = `commit ${shortCommit(found.commit)} has no manifest with that name, and none of its files`;
      throw new TareError(`${found.repository}: it does not hold the package ${shipped.name}: ${cause}`);
    }

    const packed = files.filter(({ explained }) => explained === 'packing-tool').map(({ path }) => path);
    const notes = [
      `These are the files of commit ${found.commit} that the package ships, under the package's paths.`,
      ...(packed.length > 0 ? [`What the packing tool writes is shown as unchanged: ${listedFew(packed, 8)}.`] : []),
    ];
    const old = await snapshotOfFolder(
      { path: '', label: `commit ${shortCommit(found.commit)}`, form: 'packed-folder', isCommit: true },
      { format: 'folder', entries: commitSide(snapshot, files, sources), oddities: [], notes, stores: [] },
    );
    const differences = pairSides({ old, new: snapshot });
    const check = {
      name: shipped.name,
      version: shipped.version,
      ...found,
      folder,
      notShipped: [...tree.sizes.keys()].filter((path) => path.startsWith(folder) && !sources.has(path)).length,
      files: await inReadingOrder(files, differences),
    };
    return await work({ check, differences });
  } finally {
    releaseStore(store);
  }
}
