import { readFileSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { type LockfileInput, MAX_LOCKFILE_BYTES, readLockfile } from './lockfile';
import type { Artifact } from '../model/artifact';
import { TareError, naming } from '../model/errors';
import type { Sides } from '../model/report';
import { formatBytes } from '../model/wording';
import { type TitledPlan, type Trust, planUpgrades } from './plan';

export interface LockfileCopy extends Artifact {
  /** It may have come from a pipe, which cannot be read again. */
  bytes: Uint8Array;
}

/** It may be a pipe, as from `<(git show …)`. */
function readWhole(path: string): Buffer {
  const stats = statSync(path);
  if (stats.isDirectory()) throw new TareError('it is a folder, not a lockfile');
  if (stats.size > MAX_LOCKFILE_BYTES)
    throw new TareError(`it is larger than the limit of ${formatBytes(MAX_LOCKFILE_BYTES)} for a lockfile`);
  return readFileSync(path);
}

/** Null for anything but a regular file: a lockfile chooses some of these names. */
export function readIfFile(path: string): Buffer | null {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? readWhole(path) : null;
}

function subfoldersOf(folder: string): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((each) => (each.isDirectory() ? each.name : []));
}

/** `bytes` are the file's, where it was read before. */
export async function inputOfFile({ path, label }: Artifact, bytes?: Uint8Array): Promise<LockfileInput> {
  const beside = (name: string) => readIfFile(resolve(dirname(path), name));
  // The sums of old.mod are in old.sum, as for `go -modfile`, and those of go.mod.orig in go.sum.orig.
  const ownSums = basename(path).replace(/\.mod\b/, '.sum');
  return {
    label,
    folder: dirname(path),
    bytes: bytes ?? (await naming(label, () => readWhole(path))),
    subfolders: (name) => subfoldersOf(resolve(dirname(path), name)),
    companion: (name) => (name === 'go.sum' && ownSums !== basename(path) ? beside(ownSums) : null) ?? beside(name),
  };
}

/** Rejects a file that is no lockfile. */
export const checkLockfile = async (file: Artifact) => void (await readLockfile(await inputOfFile(file)));

/** Unless `ordered`, the two are swapped if that makes more upgrades than downgrades. */
export async function planPair(
  files: Sides<Artifact>,
  ordered: boolean,
  trust: Trust = {},
): Promise<TitledPlan & { swapped: boolean }> {
  const [first, second] = [await inputOfFile(files.old), await inputOfFile(files.new)];
  const plan = await planUpgrades({ old: first, new: second }, trust);
  const count = (change: string) => plan.rows.filter(({ upgrade }) => upgrade.change === change).length;
  const swapped = !ordered && count('downgraded') > count('upgraded');
  const [before, after] = swapped ? [second, first] : [first, second];
  const copies = { old: { ...files.old, bytes: first.bytes }, new: { ...files.new, bytes: second.bytes } };
  const title = { name: null, old: before.label, new: after.label };
  return {
    ...(swapped ? await planUpgrades({ old: before, new: after }, trust) : plan),
    title,
    swapped,
    files: swapped ? { old: copies.new, new: copies.old } : copies,
  };
}
