// A branch's .npmrc could send secrets anywhere, so registries are looked up in a copy of the base commit's configuration.
import { copyFileSync, existsSync, mkdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, posix, relative, sep } from 'node:path';
import { ECOSYSTEMS } from '../ecosystems';
import { TareError } from '../model/errors';
import type { QueueProject } from '../model/upgrades';
import { foldersUpFrom } from '../platform/network/config-file';
import type { BaseConfiguration } from '../registry/sources';
import { temporaryFolder } from '../platform/system/temporary';
import { blobsAt, rootOf, workingPathsIn } from './git';
import { isInside } from './working-tree';

/** A link keeps the user's credentials out of the temporary folder. Windows lets few users make one. */
const linkTo = process.platform === 'win32' ? copyFileSync : symlinkSync;

function openCopy({ folder, commit }: Pick<QueueProject, 'folder' | 'commit'>, copy: string): BaseConfiguration['at'] {
  const root = realpathSync(rootOf(folder));
  if (isInside(root, copy))
    throw new TareError('the temporary folder lies inside the repository; set TMPDIR to another');
  const ofBranch = new Set(workingPathsIn(root).map((path) => path.toLowerCase().replace(/\/$/, '')));
  const copyOf = (real: string) => join(copy, real.replace(':', ''));
  const copied = [
    ...new Set(ECOSYSTEMS.flatMap(({ project }) => [...(project?.configuration ?? []), ...(project?.landmarks ?? [])])),
  ];
  const filled = new Set<string>();

  function fill(real: string): void {
    mkdirSync(copyOf(real), { recursive: true });
    const isTracked = isInside(root, real);
    const paths = copied.map((name) => posix.join(relative(root, real).replaceAll(sep, '/'), name));
    const blobs = isTracked ? blobsAt(root, commit, paths) : [];
    copied.forEach((name, at) => {
      const [source, target, path] = [join(real, name), copyOf(join(real, name)), paths[at]!.toLowerCase()];
      // No branch can bring a file that git ignores, nor one above the repository: those are the user's own.
      const isOwn = !isTracked || !(ofBranch.has(path) || ofBranch.has(posix.dirname(path)));
      if (!blobs[at] && !(isOwn && existsSync(source))) return;
      mkdirSync(dirname(target), { recursive: true });
      if (blobs[at]) writeFileSync(target, blobs[at]);
      else linkTo(source, target);
    });
    filled.add(real);
  }

  return (wanted) => {
    const real = existsSync(wanted) ? realpathSync(wanted) : wanted;
    if (!isInside(root, real)) return real;
    for (const each of foldersUpFrom(real)) if (!filled.has(each)) fill(each);
    return copyOf(real);
  };
}

/** The copy is made when it is first asked for, and lasts as long as `work`. */
export async function withBaseConfiguration<Result>(
  project: Pick<QueueProject, 'folder' | 'commit'>,
  isTrusted: boolean,
  work: (base: BaseConfiguration) => Promise<Result>,
): Promise<Result> {
  const copy = temporaryFolder('base');
  let at: BaseConfiguration['at'] | undefined;
  try {
    return await work({ isTrusted, at: (folder) => (at ??= openCopy(project, copy))(folder) });
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}
