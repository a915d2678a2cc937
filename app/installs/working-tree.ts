// A project's files on both sides: in the base commit, and in a working tree that is not trusted.
import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, join, posix, relative, sep } from 'node:path';
import { TareError } from '../model/errors';
import { addTo } from '../model/multimap';
import type { Sides } from '../model/report';
import { blobAt, pathsIn, rootOf, skippedPathsIn, workingPathsIn } from './git';
import { readIfFile } from './lockfile-pair';

const INSTALLED = /(?:^|\/)(?:node_modules|vendor|site-packages)\//;

export interface ProjectTree {
  /** From the project's folder, without what is installed. */
  paths: string[];
  /** Null if there is no such file. */
  read(path: string): Buffer | null;
  subfolders(folder: string): string[];
  filesIn(folder: string): string[];
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

function treeOf(listed: string[], read: ProjectTree['read']): ProjectTree {
  const paths = [...new Set(listed)].filter((path) => !INSTALLED.test(path));
  const folders = new Set(paths.map((path) => posix.dirname(path)));
  const inner = new Map<string, string[]>();
  for (const folder of folders) {
    if (folder === '.') continue;
    folders.add(posix.dirname(folder));
    addTo(inner, posix.dirname(folder), posix.basename(folder));
  }
  const filesIn = (folder: string) =>
    folders.has(folder) ? paths.flatMap((path) => (posix.dirname(path) === folder ? posix.basename(path) : [])) : [];
  return { paths, read, filesIn, subfolders: (folder) => inner.get(folder) ?? [] };
}

export function workingTreeOf(folder: string): ProjectTree {
  const root = realpathSync(rootOf(folder));
  const skipped = new Set(skippedPathsIn(folder));
  return treeOf(workingPathsIn(folder), (path) => {
    const whole = join(folder, path);
    if (skipped.has(path) && !existsSync(whole)) return blobAt(folder, '', path);
    // A branch could otherwise have any file of the machine read, and quoted in the report.
    if (existsSync(whole) && !isInside(root, realpathSync(whole)))
      throw new TareError(`${path} leads out of the repository`);
    return readIfFile(whole);
  });
}

export function treesOf(folder: string, commit: string): Sides<ProjectTree> {
  return { old: treeOf(pathsIn(folder, commit), (path) => blobAt(folder, commit, path)), new: workingTreeOf(folder) };
}
