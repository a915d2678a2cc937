// A project's queue: its working tree against the last commit that it shares with another branch.
import { realpathSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { ECOSYSTEMS } from '../ecosystems';
import type { LockfileInput } from './lockfile';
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
import { type ProjectTree, treesOf } from './working-tree';

const ABSENT = new Uint8Array();

const isSame = (a: Buffer | null, b: Buffer | null) => (a && b ? a.equals(b) : a === b);

interface Branch {
  folder: string;
  ref: string;
  trees: Sides<ProjectTree>;
}

async function addLockfile(all: UpgradePlan, paths: Sides<string>, branch: Branch, trust: Trust): Promise<void> {
  const { folder, ref, trees } = branch;
  const labels = { old: `${paths.old} at ${branchLabel(ref)}`, new: paths.new };
  const beside = (side: Side, name: string) => posix.join(posix.dirname(paths[side]), name);
  let isUnchanged = false;
  try {
    const before = await naming(labels.old, () => trees.old.read(paths.old));
    if (!before && trees.old.paths.includes(paths.old))
      throw new TareError(`${labels.old}: the repository does not hold its content`);
    const after = await naming(labels.new, () => trees.new.read(paths.new));
    isUnchanged = isSame(before, after);
    if (!isUnchanged || ECOSYSTEMS.some(({ project }) => project?.withParts?.test(paths.new))) {
      const inputOf = (side: Side, bytes: Buffer | null): LockfileInput => ({
        label: labels[side],
        // The configuration is the base's, where the lockfile had its old place.
        folder: join(folder, beside('old', '.')),
        bytes: bytes ?? ABSENT,
        subfolders: (name) => trees[side].subfolders(beside(side, name)),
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
      const found = await planUpgrades({ old: inputOf('old', before), new: inputOf('new', after) }, trust);
      all.rows = all.rows.concat(found.rows);
      for (const side of SIDES) all.indexes[side].push(...found.indexes[side]);
      if (!isUnchanged) all.problems.push(...found.problems);
    }
  } catch (error) {
    // A file that is as it was cannot hide an upgrade, whether Tare can read it or not.
    if (!isUnchanged) return void all.unread.push(causeOf(error));
  }
  all.lockfiles!.push(paths.new);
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
  await withBaseConfiguration({ folder, commit }, trust.trustsOld ?? false, async (base) => {
    for (const paths of pairs) await addLockfile(all, paths, { folder, ref, trees }, { ...trust, base });
    await addBranchSources(
      all,
      { folder, trees, base },
      pairs.map((paths) => paths.new),
    );
  });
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
