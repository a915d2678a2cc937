// A real commit as a bare upgrade: its parent's code, with only the commit's manifests and lockfiles.
import { cloneOf, git } from './repositories';

const INSTALL_FILES =
  /(?:^|\/)(?:package\.json|package-lock\.json|pnpm-(?:lock|workspace)\.yaml|(?:yarn|bun|uv|poetry)\.lock|pyproject\.toml|go\.(?:mod|sum))$/;

/** The parent is the branch `base`. `upgrade` puts the commit's files in the working tree. */
export function upgradeBranch(repository, commit) {
  const cwd = cloneOf(repository);
  git(cwd, 'sparse-checkout', 'set', '--no-cone', '/*', '!*.gif', '!*.mp4', '!*.ttf', '!*.woff2');
  git(cwd, 'checkout', '--quiet', '--force', '-B', 'base', `${commit}^`);
  const paths = git(cwd, 'diff', '--name-only', '--diff-filter=M', 'HEAD', commit).split('\n');
  return {
    cwd,
    upgrade: () => git(cwd, 'checkout', commit, '--', ...paths.filter((path) => INSTALL_FILES.test(path))),
  };
}
