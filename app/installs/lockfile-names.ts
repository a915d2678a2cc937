import { sep } from 'node:path';
import type { Sides } from '../model/report';

/** What lockfiles are called in a project. One that the user names is told by its content instead. */
export const LOCKFILE_NAME =
  /^(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|(?:yarn|bun|uv|poetry|pdm|Pipfile|Cargo|Gemfile)\.lock|(?:[a-z]+-)?gradle\.lockfile|gems\.locked|go\.mod|pylock(?:\.[^.]+)?\.toml|(?:[\w.]+[-_])?requirements(?:[-_.][\w.-]+)?\.txt)$/;

/** The shortest ends of two paths that tell them apart. */
export function distinctLabels(paths: Sides<string>): Sides<string> {
  const [from, to] = [paths.old.split(sep), paths.new.split(sep)];
  const parts =
    1 +
    Math.max(
      0,
      from.toReversed().findIndex((part, at) => part !== to.at(-1 - at)),
    );
  return { old: from.slice(-parts).join('/'), new: to.slice(-parts).join('/') };
}
