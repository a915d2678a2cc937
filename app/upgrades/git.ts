// Reads a repository's refs and objects. These commands run no filter, driver or hook, and never open the index.
import { spawnSync } from 'node:child_process';
import { devNull } from 'node:os';
import { TareError, causeOf, codeOf } from '../model/errors';
import { MIB } from '../model/limits';

const MAX_OUTPUT_BYTES = 256 * MIB;
const TIMEOUT_MS = 60_000;
const LOCKED_DOWN = [
  '--no-pager',
  '--no-replace-objects',
  '-c',
  'core.fsmonitor=false',
  '-c',
  `core.hooksPath=${devNull}`,
];

/** A partial clone fetches what it lacks, by a command that the repository chooses. Before 2.45, only allowing no protocol stops that. */
const NO_FETCH = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' };

function git(folder: string, args: string[], input = ''): Buffer {
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_(?!CONFIG_|CEILING_)/i.test(name));
  // The folder is not the working directory, because Windows looks for the program there first.
  const { error, status, stdout, stderr } = spawnSync('git', [...LOCKED_DOWN, '-C', folder, ...args], {
    env: { ...Object.fromEntries(inherited), ...NO_FETCH, LC_ALL: 'C' },
    input,
    maxBuffer: MAX_OUTPUT_BYTES,
    timeout: TIMEOUT_MS,
    windowsHide: true,
  });
  if (codeOf(error) === 'ENOENT') throw new TareError('git is not installed; drop two lockfiles instead');
  if (status === 0) return stdout;
  const cause = /^fatal: (.*)/m.exec(String(stderr))?.[1] ?? causeOf(error ?? `it ended with ${status}`);
  if (cause.startsWith('not a git repository'))
    throw new TareError('it is not in a git repository; drop two lockfiles instead');
  throw new TareError(`git could not read it (${cause})`);
}

/** Local branches, then remote ones, each with the latest commit first. */
export function branchesOf(folder: string): string[] {
  const under = (prefix: string) =>
    git(folder, ['for-each-ref', '--sort=-committerdate', '--format=%(refname)', prefix]).toString().split('\n');
  return [...under('refs/heads'), ...under('refs/remotes')].filter((ref) => ref !== '' && !ref.endsWith('/HEAD'));
}

export function commitOf(folder: string, ref: string): string {
  const commit = /^(\w+) commit /.exec(git(folder, ['cat-file', '--batch-check'], `${ref}^{commit}\n`).toString())?.[1];
  if (!commit) throw new TareError(`${ref} has no commit to compare with`);
  return commit;
}

/** Every file under the folder, by its path from there. */
export function pathsIn(folder: string, commit: string): string[] {
  return git(folder, ['ls-tree', '-r', '-z', '--name-only', commit]).toString().split('\0').filter(Boolean);
}

/** Null if the commit has no such file. */
export function blobAt(folder: string, commit: string, path: string): Buffer | null {
  const answer = git(
    folder,
    ['cat-file', '--batch', '--follow-symlinks'],
    `${commit}:./${path.replaceAll('\n', '')}\n`,
  );
  const start = answer.indexOf('\n') + 1;
  return /^\w+ blob \d+\n$/.test(answer.toString('utf8', 0, start)) ? answer.subarray(start, -1) : null;
}
