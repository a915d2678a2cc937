// Reads a repository's refs, objects and list of files. These commands run no filter, driver or hook, and write nothing.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { TareError } from '../model/errors';
import { branchLabel } from '../model/upgrades';
import { runGit } from '../platform/system/git';

const git = (folder: string, args: string[], input = '') =>
  runGit(folder, args, input, '; compare two lockfiles instead');

/** Local branches, then remote ones, each with the latest commit first. */
export function branchesOf(folder: string): string[] {
  const under = (prefix: string) =>
    git(folder, ['for-each-ref', '--sort=-committerdate', '--format=%(refname)', prefix]).toString().split('\n');
  return [...under('refs/heads'), ...under('refs/remotes')].filter((ref) => ref !== '' && !ref.endsWith('/HEAD'));
}

const lineOf = (folder: string, ...args: string[]) => git(folder, args).toString().replace(/\n$/, '');

export const rootOf = (folder: string) => lineOf(folder, 'rev-parse', '--show-toplevel');

/** The folder's path from the root of its repository: empty, or with a slash at its end. */
export const prefixOf = (folder: string) => lineOf(folder, 'rev-parse', '--show-prefix');

export function commitOf(folder: string, ref: string): string | undefined {
  return /^(\w+) commit /.exec(git(folder, ['cat-file', '--batch-check'], `${ref}^{commit}\n`).toString())?.[1];
}

/** What is checked out: a branch's full name, or else a commit. */
export const checkoutOf = (folder: string) =>
  lineOf(folder, 'symbolic-ref', '--quiet', 'HEAD') || lineOf(folder, 'rev-parse', 'HEAD');

/** Whether `HEAD` still descends from the commit. */
export const holdsCommit = (folder: string, commit: string) =>
  commitOf(folder, commit) !== undefined && lineOf(folder, 'merge-base', 'HEAD', commit) === commit;

/** The last commit that `HEAD` shares with `ref`. */
export function mergeBaseOf(folder: string, ref: string): string {
  const commit = commitOf(folder, ref);
  const base = commit && lineOf(folder, 'merge-base', 'HEAD', commit);
  if (base) return base;
  const label = branchLabel(ref);
  if (!commit && commitOf(folder, `origin/${ref}`))
    throw new TareError(`it has no ${label}, but it has origin/${label}`);
  const cause = commit ? `it shares no commit with ${label}` : `${label} has no commit to compare with`;
  if (lineOf(folder, 'rev-parse', '--is-shallow-repository') !== 'true') throw new TareError(cause);
  const fetch = `git fetch --unshallow origin "+refs/heads/*:refs/remotes/origin/*"`;
  throw new TareError(`${cause}, since this is a shallow clone. Run ${fetch}, or check out with fetch-depth: 0`);
}

const pathsOf = (listing: Buffer) => listing.toString().split('\0').filter(Boolean);

/** Every file under the folder, by its path from there. */
export const pathsIn = (folder: string, commit: string) =>
  pathsOf(git(folder, ['ls-tree', '-r', '-z', '--name-only', commit]));

/** The same for the working tree: what is tracked, and what is neither tracked nor ignored. */
export const workingPathsIn = (folder: string) =>
  pathsOf(git(folder, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']));

/** The files that a sparse checkout keeps in the index, and leaves off the disk. */
export const skippedPathsIn = (folder: string) =>
  pathsOf(git(folder, ['ls-files', '-z', '-t'])).flatMap((line) => (line.startsWith('S ') ? line.slice(2) : []));

/** The commit of each submodule, by its path: in a commit, or with null in the index. */
export function submodulesIn(folder: string, commit: string | null): Map<string, string> {
  const lines = pathsOf(git(folder, commit === null ? ['ls-files', '-z', '--stage'] : ['ls-tree', '-r', '-z', commit]));
  const links = lines.map((line) => /^160000 (?:commit )?([\da-f]+)(?: \d)?\t(.*)/s.exec(line));
  return new Map(links.flatMap((link) => (link ? [[link[2]!, link[1]!]] : [])));
}

/** The files that differ between two commits, or all of the second. Undefined unless the folder's repository has them. */
export function changedBetween(folder: string, from: string | undefined, to: string): string[] | undefined {
  if (!existsSync(join(folder, '.git')) || ![from ?? to, to].every((each) => commitOf(folder, each))) return undefined;
  const listing = (commit: string) => pathsOf(git(folder, ['ls-tree', '-r', '-z', commit]));
  const [before, after] = [new Set(from ? listing(from) : []), new Set(listing(to))];
  const changed = [...before, ...after].filter((line) => before.has(line) !== after.has(line));
  // A submodule of its own may hold anything.
  return changed.some((line) => line.startsWith('160000'))
    ? undefined
    : changed.map((line) => line.slice(line.indexOf('\t') + 1));
}

/** Null for each path that is no file in the commit. An empty `commit` stands for the index. */
export function blobsAt(folder: string, commit: string, paths: string[]): (Buffer | null)[] {
  const names = paths.map((path) => `${commit}:./${path.replace(/[\r\n]/g, '')}\n`).join('');
  const answer = names ? git(folder, ['cat-file', '--batch', '--follow-symlinks'], names) : Buffer.of();
  let at = 0;
  return paths.map(() => {
    const start = answer.indexOf('\n', at) + 1;
    const [, kind, size] = /^(?:[\da-f]+ )?([a-z]+) (\d+)\n$/.exec(answer.toString('utf8', at, start)) ?? [];
    at = size === undefined ? start : start + Number(size) + 1;
    return kind === 'blob' ? answer.subarray(start, at - 1) : null;
  });
}

export const blobAt = (folder: string, commit: string, path: string) => blobsAt(folder, commit, [path])[0]!;

/** `Name <address>`, as in a commit. Empty where git has neither. */
export function gitUserIn(folder: string): string {
  const [name, email] = ['user.name', 'user.email'].map((key) => lineOf(folder, 'config', '--get', key));
  return [name, email && `<${email}>`].filter(Boolean).join(' ');
}
