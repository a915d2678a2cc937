import { posix } from 'node:path';
import type { Snapshot } from '../../engine/snapshot';
import type { PackageFiles } from '../../languages/references';
import { addTo } from '../../model/multimap';
import { oncePer } from '../../model/once';

export const packageFilesOf = oncePer(({ entries, identity }: Snapshot): PackageFiles => {
  const [folders, named] = [new Map<string, string[]>(), new Map<string, string[]>()];
  for (let path of entries.keys()) {
    for (let isKnown = false; !isKnown;) {
      const slash = path.lastIndexOf('/');
      const folder = slash < 0 ? '.' : path.slice(0, slash);
      isKnown = slash < 0 || folders.has(folder);
      addTo(folders, folder, path);
      addTo(named, posix.basename(path), path);
      path = folder;
    }
  }
  return { name: identity.name, entries, folders, named };
});

/** The paths of the files that a reference's target stands for. */
export function filesForTarget({ entries, folders }: PackageFiles, target: string): string[] {
  const stars = /\/\*\*?$/.exec(target)?.[0];
  if (!stars || entries.has(target)) return entries.has(target) ? [target] : [];
  const paths = [...(folders.get(target.slice(0, -stars.length)) ?? [])];
  if (stars === '/**') for (const path of paths) for (const inner of folders.get(path) ?? []) paths.push(inner);
  return paths.filter((path) => entries.has(path));
}
