import { oncePer } from '../model/once';
import type { Snapshot } from './snapshot';

const sortedPathsOf = oncePer(({ entries }: Snapshot) => [...entries.keys()].sort());

function sharedLength(path: string, other = ''): number {
  let length = 0;
  while (length < path.length && path[length] === other[length]) length++;
  return length;
}

/** The outermost folder of a path, with its slash, in which a side has no file. */
export function loneFolderOf(path: string, side: Snapshot): string | undefined {
  const paths = sortedPathsOf(side);
  let [low, high] = [0, paths.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (paths[middle]! < path) low = middle + 1;
    else high = middle;
  }
  // No path shares more of its start than the two that it would be sorted between.
  const slash = path.indexOf('/', Math.max(sharedLength(path, paths[low - 1]), sharedLength(path, paths[low])));
  return slash < 0 ? undefined : path.slice(0, slash + 1);
}
