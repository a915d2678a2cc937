/** What lockfiles are called in a project. One that the user names is told by its content instead. */
export const LOCKFILE_NAME =
  /^(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|(?:yarn|uv|poetry|Cargo|Gemfile)\.lock|gems\.locked|go\.mod|pylock(?:\.[^.]+)?\.toml|(?:[\w.]+[-_])?requirements(?:[-_.][\w.-]+)?\.txt)$/;
