// Which of a project's files are lockfiles: by their usual names, and by how they begin.
import { statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { ECOSYSTEMS, ecosystemLocking } from '../ecosystems';
import { groupedBy } from '../model/multimap';
import type { Sides } from '../model/report';
import { blobsAt, skippedPathsIn } from './git';
import { startOfFile } from './looks';
import type { ProjectTree } from './working-tree';

const START_BYTES = 8192;
const CANDIDATE = /\.(?:txt|pip|frozen|lock|locked|lockfile|json|ya?ml|toml|mod)$/i;
/** Those of package managers that Tare does not read. */
export const OTHER_LOCKFILE = /\.lockb?$|[.-]lock\.(?:json|ya?ml|hcl)$|(?:^|\/)Package\.resolved$/;

function looksLocked(path: string, start: Buffer | null): boolean {
  const text = start ? legacyHookDecode(start.subarray(0, START_BYTES), 'utf-8') : '';
  return ECOSYSTEMS.some(({ project }) => project?.looksLocked?.(path, text));
}

function startInTree(folder: string, path: string): Buffer | null {
  const whole = join(folder, path);
  return statSync(whole, { throwIfNoEntry: false })?.isFile() ? startOfFile(whole, START_BYTES) : null;
}

/** A lockfile that moved, or that another client replaced, is compared with what it was. */
function withMoves(gone: string[], fresh: string[]): Map<string, string> {
  const moves = new Map<string, string>();
  const byName = (path: string) => posix.basename(path);
  const byClient = (path: string) => {
    const ecosystem = ecosystemLocking(byName(path));
    return ecosystem?.project?.hasOneLockfile ? `${posix.dirname(path)}//${ecosystem.id}` : path;
  };
  for (const keyOf of [byName, byClient]) {
    const taken = new Set(moves.values());
    const olds = groupedBy(
      gone.filter((path) => !taken.has(path)),
      keyOf,
    );
    for (const [key, news] of groupedBy(
      fresh.filter((path) => !moves.has(path)),
      keyOf,
    ))
      if (news.length === 1 && olds.get(key)?.length === 1) moves.set(news[0]!, olds.get(key)![0]!);
  }
  return moves;
}

export interface FoundLockfiles {
  /** The path on each side, where the file need not exist. */
  pairs: Sides<string>[];
  /** Lockfiles of a kind that Tare does not read. */
  others: string[];
  /** Files that could not be opened to see what they are. */
  closed: string[];
}

export function findLockfiles(folder: string, commit: string, trees: Sides<ProjectTree>): FoundLockfiles {
  const inBase = new Set(trees.old.paths);
  const all = [...new Set([...inBase, ...trees.new.paths])].toSorted();
  const isNamed = (path: string) => ecosystemLocking(posix.basename(path)) !== undefined;
  const [found, gone, closed] = [new Set<string>(), new Set<string>(), [] as string[]];
  const isCandidate = (path: string) => isNamed(path) || CANDIDATE.test(path);
  const skipped = skippedPathsIn(folder).filter(isCandidate);
  const inIndex = new Map(blobsAt(folder, '', skipped).map((blob, at) => [skipped[at]!, blob]));
  for (const path of all.filter(isCandidate)) {
    try {
      const start = startInTree(folder, path) ?? inIndex.get(path);
      if (!start) gone.add(path);
      else if (isNamed(path) || looksLocked(path, start)) found.add(path);
    } catch {
      if (isNamed(path)) found.add(path);
      else closed.push(path);
    }
  }
  const unnamed = [...gone].filter((path) => !isNamed(path));
  const starts = new Map(blobsAt(folder, commit, unnamed).map((blob, at) => [unnamed[at]!, blob]));
  const removed = [...gone].filter(
    (path) => inBase.has(path) && (isNamed(path) || looksLocked(path, starts.get(path)!)),
  );
  const moves = withMoves(
    removed,
    [...found].filter((path) => !inBase.has(path)),
  );
  const moved = new Set(moves.values());
  return {
    pairs: [...found, ...removed.filter((path) => !moved.has(path))]
      .toSorted()
      .map((path) => ({ old: moves.get(path) ?? path, new: path })),
    others: all.filter((path) => OTHER_LOCKFILE.test(path) && !found.has(path) && !removed.includes(path)),
    closed,
  };
}
