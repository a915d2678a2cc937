// The project that the open comparison was given. It is searched on a thread of its own, when the page first asks.
import { basename } from 'node:path';
import type { Comparison } from '../../../core/comparison';
import { causeOf } from '../../../model/errors';
import type { YourCode } from '../../../model/ipc/project';
import { type ProjectImpact, failedSearch } from '../../../model/project';
import type { ProjectJobs } from './project.thread';
import { openPool } from '../../../platform/threads/pool';

let current: { folder: string; found?: Promise<YourCode>; stop?: () => void } | null = null;

/** Giving the same folder again searches it afresh. */
export function takeProject(folder: string | null): void {
  current?.stop?.();
  current = folder === null ? null : { folder };
}

async function search(project: NonNullable<typeof current>, comparison: Comparison): Promise<YourCode> {
  const { analysedOf } = await import('../../../checks/impact/analysed');
  const analysed = await analysedOf(comparison);
  const pool = openPool<ProjectJobs>('project', { size: 1, heap: { young: 64, old: 3072, stack: 8 } });
  project.stop = pool.stop;
  return pool.run('yourCode', [project.folder, comparison, analysed]).finally(pool.stop);
}

export async function yourCodeOf(comparison: Comparison): Promise<YourCode | null> {
  return current && (current.found ??= search(current, comparison));
}

/** An export names a search that failed, as the Overview does. */
export function impactForExport(comparison: Comparison): Promise<ProjectImpact | null> {
  const name = basename(current?.folder ?? '');
  return yourCodeOf(comparison).then(
    (found) => found?.impact ?? null,
    (error: unknown) => failedSearch(name, causeOf(error)),
  );
}
