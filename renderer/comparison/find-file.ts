import type { FileRow } from '../../app/model/comparison-events';
import { pathOf } from '../../app/model/report';
import { listInnerArchive, useInnerArchives } from './inner-archives';
import { loadUnchanged, useComparison } from './store';

/** Looks among the changed files, and then among the unchanged ones, which it may have to fetch. */
export async function findFile(isWanted: (file: FileRow) => boolean): Promise<FileRow | undefined> {
  const known =
    useComparison.getState().files.find(isWanted) ?? useInnerArchives.getState().files.values().find(isWanted);
  if (known) return known;
  await loadUnchanged();
  return useComparison.getState().unchanged?.find(isWanted);
}

/** Opens any inner archives on the way to the file. */
export async function fileWithPath(path: string): Promise<FileRow | undefined> {
  for (;;) {
    const file = await findFile((each) => pathOf(each) === path);
    if (file) return file;
    const { opened } = useInnerArchives.getState();
    const archive = await findFile((each) => path.startsWith(`${pathOf(each)}/`) && !opened[each.id]);
    if (!archive) return undefined;
    await listInnerArchive(archive.id);
  }
}
