import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { LockText } from './lock-format';

/** More than any real workspace has. A member that is left out only makes its packages' scope unknown. */
const MAX_FOLDERS = 2000;
const MAX_PATTERNS = 500;
const MAX_WILDCARDS = 2;

/** The folders that a workspace's patterns, such as `crates/*`, may mean. */
export function workspaceFolders(patterns: unknown[], { subfolders }: LockText): string[] {
  const inside = (folder: string) =>
    subfolders(folder)
      .filter((name) => name !== 'node_modules' && !name.startsWith('.'))
      .map((name) => posix.join(folder, name));
  const step = (folders: string[], part: string): string[] => {
    if (part === '**') {
      const all = new Set(folders);
      for (const folder of all) if (all.size < MAX_FOLDERS) inside(folder).forEach((each) => all.add(each));
      return [...all];
    }
    const wildcards = part.split('*').length - 1;
    if (wildcards === 0) return folders.map((folder) => posix.join(folder, part));
    if (wildcards > MAX_WILDCARDS) return [];
    const matches = picomatch(part, { noextglob: true, nobrace: true });
    return folders.flatMap(inside).filter((folder) => matches(posix.basename(folder)));
  };
  const found = patterns
    .slice(0, MAX_PATTERNS)
    .flatMap((pattern) => (typeof pattern === 'string' ? pattern.split('/').reduce(step, ['.']) : []));
  return [...new Set(found)].slice(0, MAX_FOLDERS);
}
