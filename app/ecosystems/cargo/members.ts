// Cargo.lock does not say which dependencies are for development. The workspace's manifests do.
import { posix } from 'node:path';
import { parse } from 'smol-toml';
import type { LockText } from '../lock-format';
import { entriesOf, listIn, tableIn, textIn } from '../manifest';
import { workspaceFolders } from '../workspace-folders';

const MAX_MEMBERS = 2000;

function manifestIn(folder: string, { companion }: LockText): Record<string, unknown> {
  try {
    return parse(companion(posix.join(folder, 'Cargo.toml')) ?? '');
  } catch {
    return {};
  }
}

/** By name, each crate of the workspace whose manifest is there, with the crates that it needs for development alone. */
export type Members = Map<string, { folder: string; dev: Set<string> }>;

export function membersOf(lock: LockText): Members {
  const workspace = tableIn(manifestIn('.', lock).workspace);
  const shared = tableIn(workspace.dependencies);
  const folders = new Set(['.', ...workspaceFolders(listIn(workspace.members), lock)]);
  const members: Members = new Map();
  for (const folder of folders) {
    const manifest = manifestIn(folder, lock);
    const tables = [manifest, ...entriesOf(manifest.target).map(([, target]) => tableIn(target))];
    const cratesOf = (...kinds: string[]) =>
      tables
        .flatMap((table) => kinds.flatMap((kind) => entriesOf(table[kind] ?? table[kind.replace('-', '_')])))
        .map(([key, value]) => {
          const isShared = tableIn(value).workspace === true;
          const { package: name, path } = tableIn(isShared ? shared[key] : value);
          // A crate that a member needs by its path is a member too.
          if (typeof path === 'string' && folders.size < MAX_MEMBERS)
            folders.add(posix.join(isShared ? '.' : folder, path));
          return textIn(name) ?? key;
        });
    const built = new Set(cratesOf('dependencies', 'build-dependencies'));
    const name = textIn(tableIn(manifest.package).name);
    if (name)
      members.set(name, { folder, dev: new Set(cratesOf('dev-dependencies').filter((crate) => !built.has(crate))) });
  }
  return members;
}
