// A project's uses of one row of a queue. The same package may be locked several times, and each copy has its own users.
import { basename, posix } from 'node:path';
import { ecosystemOf } from '../../ecosystems';
import { analyse } from '..';
import { type Comparison, withComparison } from '../../core/comparison';
import { tableAt } from '../../languages/javascript/resolve';
import type { Artifact } from '../../model/artifact';
import { causeOf } from '../../model/errors';
import { type ProjectImpact, failedSearch } from '../../model/project';
import type { Sides } from '../../model/report';
import type { Upgrade } from '../../model/upgrades';
import { impactOn } from '.';
import { ProjectFolder } from './folder';

export interface RowSearch extends Pick<Upgrade, 'ecosystem' | 'name' | 'direct'> {
  folder: string;
  /** The paths of the row's lockfiles from the folder. Null where they lie elsewhere. */
  lockfiles: string[] | null;
}

/** A thread serves one run of one queue, so the project is listed and read once for all of its rows. */
let opened: { folder: string; project: ProjectFolder } | undefined;

/** A lockfile serves its own folder, down to the next of its kind. */
function serves(lockfile: string, path: string, project: ProjectFolder): boolean {
  for (let folder = posix.dirname(path); ; folder = posix.dirname(folder)) {
    const nearest = posix.join(folder, posix.basename(lockfile));
    if (project.files.has(nearest) || folder === '.') return nearest === lockfile;
  }
}

async function search(comparison: Comparison, row: RowSearch): Promise<ProjectImpact> {
  if (opened?.folder !== row.folder) opened = { folder: row.folder, project: new ProjectFolder(row.folder) };
  const { project } = opened;
  const rules = ecosystemOf(row.ecosystem)?.project;
  const tablesLike = (paths: RegExp) => project.pathsLike(paths).map((path) => tableAt(project.files, path) ?? {});
  if (row.direct === false && rules?.hidesIndirect?.(row.name, tablesLike)) {
    const notes = ['Only other packages load this copy of it.'];
    return { name: project.name, uses: [], reach: null, unread: [], searched: true, notes };
  }
  const impact = await impactOn(project, comparison, { api: (await analyse(comparison)('api')).api, files: null });
  const isServed = ({ path }: { path: string }) =>
    row.lockfiles?.some((each) => rules?.servesAll?.test(each) || serves(each, path, project)) ?? true;
  return { ...impact, uses: impact.uses.filter(isServed), unread: impact.unread.filter(isServed) };
}

/** A search that fails costs the row nothing else. */
export function impactOfRow(comparison: Comparison, row: RowSearch): Promise<ProjectImpact> {
  return search(comparison, row).catch((error: unknown) => failedSearch(basename(row.folder), causeOf(error)));
}

/** For a row that was compared before. */
export const impactOfKeptRow = (artifacts: Sides<Artifact>, row: RowSearch): Promise<ProjectImpact> =>
  withComparison(artifacts, (comparison) => impactOfRow(comparison, row));
