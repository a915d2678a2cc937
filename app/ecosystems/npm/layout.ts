import type { Archive } from '../../core/archive/entry';
import { tidyPath } from '../../core/archive/names';
import type { Oddity } from '../../model/report';
import type { PackageLayout } from '../ecosystem';
import { findEntry, jsonIdentity } from '../roots';

/** npm drops each entry's first component, whatever it is, and so never installs a file that has only one. */
function place(name: string): string {
  const slash = name.indexOf('/');
  return slash < 0 ? `../${name}` : name.slice(slash + 1);
}

function linkRemarks(archive: Archive): Oddity[] {
  return archive.entries
    .filter((entry) => entry.kind !== 'file')
    .map(({ path }) => ({ kind: 'link', path, message: 'This link is not installed by npm.', ambiguous: false }));
}

export function npmLayout(archive: Archive): PackageLayout | null {
  if (archive.format === 'folder') {
    const manifest = findEntry(archive, 'package.json');
    return manifest ? { ...jsonIdentity(manifest), place: (name) => name } : null;
  }
  const manifest = archive.entries.findLast(
    (entry) => entry.path.endsWith('package.json') && tidyPath(place(entry.path)) === 'package.json',
  );
  if (archive.format !== 'tar' || !manifest) return null;
  // A plain tar of several folders may hold a package.json in one of them, but then it also has loose files or no name.
  const root = manifest.path.slice(0, manifest.path.indexOf('/') + 1);
  const identity = jsonIdentity(manifest);
  const strays = archive.entries.filter((entry) => !entry.path.startsWith(root));
  const looksPlain = identity.version === null || strays.some((entry) => !entry.path.includes('/'));
  if (root !== 'package/' && strays.length > 0 && looksPlain) return null;
  const oddities = [...archive.oddities, ...linkRemarks(archive)];
  const merged = strays.find((entry) => entry.path.includes('/'));
  if (merged) {
    const message = `It lies outside ${root}, as ${merged.path}. npm merges all top folders into one.`;
    oddities.push({ kind: 'outside-root', path: merged.path, message, ambiguous: false });
  }
  return { ...identity, place, archive: { ...archive, oddities } };
}
