// Which installs a project has. Each lockfile is one, and so is a manifest that no lockfile serves.
import { join, posix } from 'node:path';
import type { ProjectFolder } from '../checks/impact/folder';
import { ecosystemLocking, ecosystemOf } from '../ecosystems';
import type { Declaration } from '../ecosystems/install-terms';
import { findLockfiles } from '../installs/find-lockfiles';
import { type Lockfile, decode, readLockfile } from '../installs/lockfile';
import { inputOfFile } from '../installs/lockfile-pair';
import { type ProjectTree, treesOf } from '../installs/working-tree';
import { addTo } from '../model/multimap';
import type { Identity, Sides } from '../model/report';
import type { AskedMove, Question } from './question';

export interface Ground {
  /** From the project's folder. */
  folder: string;
  locks: Sides<Lockfile | null>;
  moves: AskedMove[];
  serves(path: string): boolean;
}

interface FoundLock {
  path: string;
  read(): Promise<Sides<Lockfile | null>>;
}

const isUnder = (folder: string, path: string) => folder === '.' || path.startsWith(`${folder}/`);

async function lockIn(tree: Omit<ProjectTree, 'paths'>, path: string, root: string): Promise<Lockfile | null> {
  const beside = (name: string) => posix.join(posix.dirname(path), name);
  const bytes = tree.read(path);
  if (!bytes) return null;
  return readLockfile({
    label: path,
    bytes,
    folder: join(root, beside('.')),
    companion: (name) => tree.read(beside(name)),
    subfolders: (name) => tree.subfolders(beside(name)),
    filesIn: (name) => tree.filesIn(beside(name)),
  });
}

export function locksOf(
  { folder, locks }: Pick<Question, 'folder' | 'locks'>,
  project: ProjectFolder,
  ecosystem: string,
): FoundLock[] {
  if (locks && 'files' in locks) {
    const read = async (side: keyof Sides<never>) =>
      readLockfile(await inputOfFile(locks.files[side], locks.files[side].bytes));
    return [{ path: 'lockfile', read: async () => ({ old: await read('old'), new: await read('new') }) }];
  }
  const isOwn = (path: string) => ecosystemLocking(posix.basename(path))?.id === ecosystem;
  if (locks) {
    const trees = treesOf(folder, locks.commit);
    return findLockfiles(folder, locks.commit, trees).pairs.flatMap((paths) => {
      const read = async () => ({
        old: await lockIn(trees.old, paths.old, folder),
        new: await lockIn(trees.new, paths.new, folder),
      });
      return isOwn(paths.new) || !ecosystemLocking(posix.basename(paths.new)) ? { path: paths.new, read } : [];
    });
  }
  const { folders } = project.files;
  const tree = {
    read: (path: string) => project.bytes(path),
    filesIn: (path: string) => (folders.get(path) ?? []).filter(project.files.has).map((each) => posix.basename(each)),
    subfolders: (path: string) =>
      (folders.get(path) ?? []).filter((each) => folders.has(each)).map((each) => posix.basename(each)),
  };
  return project.pathsLike(/./).flatMap((path) => {
    const read = () => lockIn(tree, path, folder).then((lock) => ({ old: lock, new: lock }));
    return isOwn(path) ? { path, read } : [];
  });
}

/** The way to a package that the project's lockfiles hold only for other packages. */
export async function chainIn(
  project: ProjectFolder,
  { ecosystem, name, version }: Identity,
): Promise<string[] | undefined> {
  const chains: string[][] = [];
  for (const found of ecosystem ? locksOf({ folder: project.root, locks: null }, project, ecosystem) : []) {
    // The checker names a lockfile that cannot be read.
    const lock = (await found.read().catch(() => null))?.old;
    for (const copy of lock?.packages.filter((each) => each.name === name) ?? [])
      chains[copy.version === version ? 'unshift' : 'push'](lock!.chainTo(copy));
  }
  return chains.some(({ length }) => length === 1) ? undefined : chains.find(({ length }) => length > 1);
}

/** What the project's manifests ask for, by their folders. Only `isWhole` takes in what no lockfile would hold. */
export async function declarationsIn(
  project: ProjectFolder,
  ecosystem: string,
  isWhole = false,
): Promise<Map<string, Declaration[]>> {
  const [declared, own] = [new Map<string, Declaration[]>(), new Set<string | undefined>()];
  for (const kind of (await ecosystemOf(ecosystem)?.project?.installFiles?.()) ?? [])
    for (const path of project.pathsLike(kind.path)) {
      try {
        const { name, declarations = [] } = kind.read(decode(project.bytes(path)!));
        own.add(name);
        for (const each of declarations)
          if (isWhole || each.locked !== 'never') addTo(declared, posix.dirname(path), each);
      } catch {
        // The imports that it would have served are then named as gaps.
      }
    }
  // A registry's package of the same name as a member of the workspace is a stranger's.
  return new Map([...declared].map(([folder, all]) => [folder, all.filter(({ name }) => !own.has(name))]));
}

/** The grounds on which something moves. */
export async function groundsOf(question: Question, project: ProjectFolder, ecosystem: string): Promise<Ground[]> {
  const moves = question.moves.filter((move) => move.ecosystem === ecosystem);
  const found = locksOf(question, project, ecosystem);
  const servesAll = ({ path }: FoundLock) => ecosystemOf(ecosystem)?.project?.servesAll?.test(path);
  const folderOf = (lock: FoundLock) => (servesAll(lock) ? '.' : posix.dirname(lock.path));
  const named = new Set(moves.flatMap(({ lockfiles }) => lockfiles ?? []));
  const known = found.filter(
    ({ path }) =>
      named.has(path) || !question.locks || ecosystemLocking(posix.basename(path)) || 'files' in question.locks,
  );
  const grounds = new Map<FoundLock | string, Omit<Ground, 'serves'>>();
  const read = new Map<FoundLock, Sides<Lockfile | null>>();
  const nameOf = (move: AskedMove) => (move.old ?? move.new)!.name;

  async function locksIn(lock: FoundLock) {
    if (!read.has(lock)) read.set(lock, await lock.read());
    return read.get(lock)!;
  }
  async function placesOf(move: AskedMove): Promise<(FoundLock | string)[]> {
    if (move.lockfiles)
      return move.lockfiles.map((path) => known.find((lock) => lock.path === path) ?? posix.dirname(path));
    const holding: FoundLock[] = [];
    for (const lock of known)
      if ((await locksIn(lock)).old?.packages.some(({ name }) => name === nameOf(move))) holding.push(lock);
    return holding.length > 0 ? holding : [known.find((lock) => folderOf(lock) === '.') ?? '.'];
  }

  for (const move of moves)
    for (const place of await placesOf(move)) {
      // A manifest's own dependency joins the lockfile beside it.
      const key = typeof place === 'string' ? (known.find((lock) => folderOf(lock) === place) ?? place) : place;
      const [folder, locks] =
        typeof key === 'string' ? [key, { old: null, new: null }] : [folderOf(key), await locksIn(key)];
      if (!grounds.has(key)) grounds.set(key, { folder, locks, moves: [] });
      grounds.get(key)!.moves.push(move);
    }
  const folders = known.map(folderOf);
  return [...grounds.values()].map((ground) => {
    const inner = folders.filter((each) => each !== ground.folder && isUnder(ground.folder, each));
    return { ...ground, serves: (path) => isUnder(ground.folder, path) && !inner.some((each) => isUnder(each, path)) };
  });
}
