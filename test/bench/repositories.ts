// Public repositories for the benchmarks. TARE_BENCH_CLONES may name where to clone from, with {owner} and {name} in it.
import { execFileSync } from 'node:child_process';
import { scratchFolder } from '../fixtures/scratch';

export const git = (cwd, ...args) =>
  execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 });

/** A new folder with the history of `owner/name`, and with the files of `commit` if one is given. */
export function cloneOf(repository, commit = undefined) {
  const [owner, name] = repository.split('/');
  const address = (process.env.TARE_BENCH_CLONES ?? 'https://github.com/{owner}/{name}')
    .replace('{owner}', owner)
    .replace('{name}', name);
  const folder = scratchFolder();
  git(folder, 'clone', '--no-checkout', '--quiet', address, '.');
  if (commit) git(folder, 'checkout', '--quiet', '--force', commit);
  return folder;
}
