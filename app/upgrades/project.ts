import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { TareError, causeOf, naming } from '../model/errors';
import { SIDES } from '../model/report';
import { branchLabel } from '../model/upgrades';
import { blobAt, branchesOf, commitOf, pathsIn } from './git';
import { LOCKFILE_NAME } from './lockfile-names';
import { readIfFile } from './lockfile-pair';
import { type UpgradePlan, planUpgrades } from './plan';

const INSTALLED = /(?:^|\/)(?:node_modules|vendor)\//;
const ABSENT = new Uint8Array();

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // The working tree has lost the folder, so its lockfiles count as removed.
    return [];
  }
}

/** Those of the commit, and those that the working tree has in any folder of the commit. */
function lockfilesOf(folder: string, tracked: string[]): string[] {
  const own = tracked.filter((path) => !INSTALLED.test(path));
  const folders = new Set(['.', ...own.map((path) => posix.dirname(path))]);
  const present = [...folders].flatMap((each) => namesIn(join(folder, each)).map((name) => posix.join(each, name)));
  return [...new Set([...own, ...present])].filter((path) => LOCKFILE_NAME.test(posix.basename(path))).toSorted();
}

/** Compares the lockfiles of a working tree with those at `ref`. One that cannot be read stops no other. */
export async function planProject(folder: string, ref: string): Promise<UpgradePlan & { branches: string[] }> {
  const commit = commitOf(folder, ref);
  const tracked = pathsIn(folder, commit);
  const all: UpgradePlan = { rows: [], problems: [], indexes: { old: [], new: [] } };
  for (const path of lockfilesOf(folder, tracked)) {
    const beside = (name: string) => posix.join(posix.dirname(path), name);
    let isUnchanged = false;
    try {
      const label = `${path} at ${branchLabel(ref)}`;
      const before = await naming(label, () => blobAt(folder, commit, path));
      if (!before && tracked.includes(path)) throw new TareError(`${label}: the repository does not hold its content`);
      const after = await naming(path, () => readIfFile(join(folder, path)));
      isUnchanged = Boolean(after && before?.equals(after));
      // These two can change through go.sum, or through a file that they include.
      if (isUnchanged && !/\.(?:mod|txt)$/.test(path)) continue;
      const wasBeside = (name: string) => blobAt(folder, commit, beside(name));
      const isBeside = (name: string) => {
        const [old, now] = [wasBeside(name), readIfFile(join(folder, beside(name)))];
        if (old && now ? !old.equals(now) : old !== now) isUnchanged = false;
        return now;
      };
      const own = join(folder, beside('.'));
      const found = await planUpgrades({
        old: { label, folder: own, bytes: before ?? ABSENT, companion: wasBeside },
        new: { label: path, folder: own, bytes: after ?? ABSENT, companion: isBeside },
      });
      all.rows = all.rows.concat(found.rows);
      for (const side of SIDES) all.indexes[side].push(...found.indexes[side]);
      if (!isUnchanged) all.problems.push(...found.problems);
    } catch (error) {
      if (!isUnchanged || path.endsWith('.mod')) all.problems.push(causeOf(error));
    }
  }
  return { ...all, branches: branchesOf(folder) };
}
