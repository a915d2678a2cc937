import type { FileRow } from '../../app/model/comparison-events';
import { loadUnchanged, useComparison } from './store';

/** Looks among the changed files, and then among the unchanged ones, which it may have to fetch. */
export async function findFile(isWanted: (file: FileRow) => boolean): Promise<FileRow | undefined> {
  const { id, files } = useComparison.getState();
  const changed = files.find(isWanted);
  if (changed) return changed;
  await loadUnchanged();
  const now = useComparison.getState();
  return now.id === id ? now.unchanged?.find(isWanted) : undefined;
}
