import type { FileRow } from '../../app/model/comparison-events';
import { causeOf } from '../../app/model/errors';
import type { InnerArchive } from '../../app/model/ipc/files';
import type { Counts } from '../../app/model/report';
import { fileAt, useComparison } from './store';
import { comparisonPart, openModel } from './model';

interface InnerArchives {
  /** By the id of the file that is the archive. Null while it is being read. */
  opened: Record<number, InnerArchive | { error: string } | null>;
  files: ReadonlyMap<number, InnerArchive['files'][number]>;
}

export const useInnerArchives = comparisonPart<InnerArchives>(() => ({ opened: {}, files: new Map() }));

/** By the id of the archive. Nothing is drawn from this, so it changes in place. */
const listings = comparisonPart(() => new Map<number, Promise<void>>());

/** Adds the entries of an archive inside the package to the tree, once however often it is asked. */
export function listInnerArchive(file: number): Promise<void> {
  const started = listings.getState();
  if (!started.has(file)) started.set(file, readInnerArchive(file));
  return started.get(file)!;
}

async function readInnerArchive(file: number): Promise<void> {
  useInnerArchives.setState(({ opened }) => ({ opened: { ...opened, [file]: null } }));
  const archive = await openModel()
    .ask('innerArchive', { file })
    .catch((error: unknown) => ({
      error: causeOf(error),
    }));

  const added = 'files' in archive ? archive.files.map((inner) => [inner.id, inner] as const) : [];
  useInnerArchives.setState(({ opened, files }) => ({
    opened: { ...opened, [file]: archive },
    files: new Map([...files, ...added]),
  }));
}

/** Any file: changed, unchanged or inside an inner archive. */
export function fileById(id: number): FileRow | undefined {
  return useInnerArchives.getState().files.get(id) ?? fileAt(useComparison.getState(), id);
}

export function useFile(id: number): FileRow | undefined {
  const inner = useInnerArchives((state) => state.files.get(id));
  return useComparison((state) => inner ?? fileAt(state, id));
}

export function useCounts(id: number): Counts | undefined {
  const inner = useInnerArchives((state) => state.files.get(id));
  return useComparison((state) => inner?.counts ?? state.counts[id]);
}
