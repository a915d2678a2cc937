// A project's queue: its working tree against the last commit that it shares with another branch.
import { realpathSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { ECOSYSTEMS } from '../ecosystems';
import { lazily } from '../languages/lookups';
import { type LockfileInput, decode, readLockfile } from './lockfile';
import { type ProjectLock, addOtherFiles, addSubmodules, readOtherFiles } from './other-files';
import { TareError, causeOf, naming } from '../model/errors';
import { SIDES, type Side, type Sides } from '../model/report';
import { type QueueProject, branchLabel, checkoutLabel } from '../model/upgrades';
import { cacheNameFor } from '../platform/store/cache';
import { withBaseConfiguration } from './base-configuration';
import { addBranchSources } from './branch-sources';
import { findLockfiles } from './find-lockfiles';
import { branchesOf, checkoutOf, mergeBaseOf } from './git';
import { mergedRows } from './merge-rows';
import { type TitledPlan, type Trust, type UpgradePlan, planUpgrades } from './plan';
import { addUnusedFindings } from './unused';
import { type ProjectTree, isInside, treesOf } from './working-tree';

const ABSENT = new Uint8Array();

/** git may have changed the line ends as it checked the file out. */
const isSame = (a: Buffer | null, b: Buffer | null) => (a && b ? a.equals(b) || decode(a) === decode(b) : a === b);

interface Branch {
  folder: string;
  ref: string;
  trees: Sides<ProjectTree>;
  /** A patch changes what a lockfile installs without changing the lockfile. */
  hasChangedPatch: boolean;
  /** Some lockfiles leave it to the manifests in and under their folder which packages are for production. */
  hasChangedManifest(folder: string): boolean;
}

async function addLockfile(all: UpgradePlan, paths: Sides<string>, branch: Branch, trust: Trust): Promise<ProjectLock> {
  const { folder, ref, trees, hasChangedPatch } = branch;
  const labels = { old: `${paths.old} at ${branchLabel(ref)}`, new: paths.new };
  const beside = (side: Side, name: string) => posix.join(posix.dirname(paths[side]), name);
  let isUnchanged = false;
  const inputOf = (side: Side, bytes: Buffer | null): LockfileInput => ({
    label: labels[side],
    // The configuration is the base's, where the lockfile had its old place.
    folder: join(folder, beside('old', '.')),
    bytes: bytes ?? ABSENT,
    subfolders: (name) => trees[side].subfolders(beside(side, name)),
    filesIn: (name) => trees[side].filesIn(beside(side, name)),
    companion(name) {
      const read = (each: Side) => trees[each].read(beside(each, name));
      if (isUnchanged) {
        // A part that cannot be read counts as changed.
        isUnchanged = false;
        isUnchanged = isSame(read('old'), read('new'));
      }
      return read(side);
    },
  });
  let read: ProjectLock['read'] = async () => ({ old: null, new: null });
  try {
    const before = await naming(labels.old, () => trees.old.read(paths.old));
    if (!before && trees.old.paths.includes(paths.old))
      throw new TareError(`${labels.old}: the repository does not hold its content`);
    const after = await naming(labels.new, () => trees.new.read(paths.new));
    isUnchanged = isSame(before, after);
    const inputs = { old: inputOf('old', before), new: inputOf('new', after) };
    const both = lazily(async () => ({ old: await readLockfile(inputs.old), new: await readLockfile(inputs.new) }));
    read = () => both().catch(() => ({ old: null, new: null }));
    const hasParts = hasChangedPatch || ECOSYSTEMS.some(({ project }) => project?.withParts?.test(paths.new));
    if (!isUnchanged || hasParts || branch.hasChangedManifest(posix.dirname(paths.new))) {
      const found = await planUpgrades(inputs, trust, await both());
      all.rows = all.rows.concat(found.rows);
      for (const side of SIDES) all.indexes[side].push(...found.indexes[side]);
      if (!isUnchanged) all.problems.push(...found.problems);
    }
  } catch (error) {
    // A file that is as it was cannot hide an upgrade, whether Tare can read it or not.
    if (!isUnchanged) {
      all.unread.push(causeOf(error));
      return { path: paths.new, isChanged: false, read };
    }
  }
  all.lockfiles!.push(paths.new);
  return { path: paths.new, isChanged: !isUnchanged, read };
}

export interface ProjectPlan extends TitledPlan {
  project: QueueProject;
  /** The full names of the refs that it can be compared with. */
  branches: string[];
}

/** A lockfile that cannot be read stops no other. With `trustsOld`, the base's configuration counts as the user's own. */
export async function planProject(place: string, ref: string, trust: Trust = {}): Promise<ProjectPlan> {
  const folder = realpathSync(place);
  const commit = mergeBaseOf(folder, ref);
  const checkout = checkoutOf(folder);
  const trees = treesOf(folder, commit);
  const { pairs, others, closed } = findLockfiles(folder, commit, trees);
  const all: UpgradePlan = { rows: [], lockfiles: [], unread: [], problems: [], indexes: { old: [], new: [] } };
  const files = await readOtherFiles(all, { folder, commit, trees }, others);
  const changed = files.filter((file) => file.old !== file.new).map(({ path }) => path);
  const branch = {
    folder,
    ref,
    trees,
    hasChangedPatch: changed.some((path) => /\.(?:patch|diff)$/.test(path)),
    hasChangedManifest: (place: string) => changed.some((path) => isInside(place, path)),
  };
  await withBaseConfiguration({ folder, commit }, trust.trustsOld ?? false, async (base) => {
    const locks: ProjectLock[] = [];
    for (const paths of pairs) locks.push(await addLockfile(all, paths, branch, { ...trust, base }));
    await addBranchSources(
      all,
      { folder, trees, base },
      pairs.map((paths) => paths.new),
    );
    await addOtherFiles(all, files, locks, { folder, consent: { allowed: trust.allowed, base } });
  });
  await addSubmodules(all, folder, commit);
  all.problems.push(
    ...others.map((path) => `${path}: Tare does not read this kind of lockfile`),
    ...closed.map((path) => `${path}: it could not be opened, to see whether it is a lockfile`),
  );
  all.rows = mergedRows(all.rows);
  addUnusedFindings(all, folder);
  const state = cacheNameFor(
    all.unread,
    all.rows.map(({ upgrade, pins }) => [upgrade, pins]),
  );
  const title = { name: basename(place), old: branchLabel(ref), new: `working tree of ${checkoutLabel(checkout)}` };
  return { ...all, title, project: { folder, ref, commit, checkout, state }, branches: branchesOf(folder) };
}
