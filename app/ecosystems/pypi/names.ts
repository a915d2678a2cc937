export function normaliseName(name: string): string | null {
  return /^[a-z\d](?:[\w.-]*[a-z\d])?$/i.test(name) ? name.toLowerCase().replace(/[-_.]+/g, '-') : null;
}

const SDIST = /\.(tar\.gz|tgz|zip|tar\.bz2|tbz|tar\.xz|txz|tar)$/i;

/** The version in a published file's name, and what follows it. Null for another project's file, or an installer. */
export function readFileName(project: string, fileName: string): { version: string; variant: string } | null {
  // The name of an older sdist holds hyphens of its own, so the project's name is matched, not split off.
  const prefix = new RegExp(`^${project.replaceAll('-', '[-_.]+')}-`, 'i').exec(fileName)?.[0];
  const rest = prefix && fileName.slice(prefix.length);
  if (!rest) return null;
  const [, version, variant] = /^([^-]+)-(.+\.(?:whl|egg))$/i.exec(rest) ?? [];
  if (version && variant) return { version: version.replaceAll('_', '-'), variant };
  const extension = SDIST.exec(rest);
  // `bdist_dumb` builds look like sdists, with a platform after the version.
  if (!extension || /\.(?:linux|macosx|win|cygwin|freebsd|solaris)/i.test(rest)) return null;
  return { version: rest.slice(0, extension.index), variant: `sdist.${extension[1]!.toLowerCase()}` };
}
