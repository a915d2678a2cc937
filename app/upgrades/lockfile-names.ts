/** What lockfiles are called in a project. One that the user names is told by its content instead. */
export const LOCKFILE_NAME =
  /^(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|(?:yarn|bun|uv|poetry|pdm|Pipfile|Cargo|Gemfile)\.lock|(?:[a-z]+-)?gradle\.lockfile|gems\.locked|go\.mod|pylock(?:\.[^.]+)?\.toml|(?:[\w.]+[-_])?requirements(?:[-_.][\w.-]+)?\.txt)$/;
