// A project's uses of one row of a queue. The same package may be locked several times, and each copy has its own users.
import { basename, posix } from 'node:path';
import { ecosystemOf } from '../../ecosystems';
import { analyse } from '..';
import { type Comparison, withComparison } from '../../core/comparison';
import { tableAt } from '../../languages/javascript/resolve';
import type { Artifact } from '../../model/artifact';
import { causeOf } from '../../model/errors';
import type { ApiChange } from '../../model/insights';
import { type ProjectImpact, failedSearch } from '../../model/project';
import type { Sides } from '../../model/report';
import type { Upgrade } from '../../model/upgrades';
import { impactOn } from '.';
import { ProjectFolder } from './folder';
import type { Member } from './names';
import { metRuntimeOf } from './unmet-demands';

export interface RowSearch extends Pick<Upgrade, 'ecosystem' | 'name' | 'direct' | 'dev'> {
  folder: string;
  /** The paths of the row's lockfiles from the folder. Null where they lie elsewhere. */
  lockfiles: string[] | null;
  /** The workspace's members that load a package of this name, where the lockfile tells. */
  users?: Member[] | undefined;
  chain?: string[] | undefined;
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

function projectOf({ folder }: RowSearch): ProjectFolder {
  if (opened?.folder !== folder) opened = { folder, project: new ProjectFolder(folder) };
  return opened.project;
}

const startOfServed = ({ ecosystem }: RowSearch, lockfile: string) =>
  ecosystemOf(ecosystem)?.project?.servesBelow?.(lockfile);

const foldersOf = (row: RowSearch) =>
  row.lockfiles?.map((each) => posix.dirname(`${startOfServed(row, each) ?? each}.`)) ?? ['.'];

/** How many of the API's breaks are a minimum that the project meets already. */
export async function metDemandsOf(comparison: Comparison, api: readonly ApiChange[], row: RowSearch): Promise<number> {
  const runtime = await metRuntimeOf(projectOf(row), comparison, foldersOf(row));
  return api.filter(({ symbol, change, breaking }) => breaking && symbol === runtime && change === 'required').length;
}

async function search(comparison: Comparison, row: RowSearch): Promise<ProjectImpact> {
  const project = projectOf(row);
  const rules = ecosystemOf(row.ecosystem)?.project;
  const tablesLike = (paths: RegExp) => project.pathsLike(paths).map((path) => tableAt(project.files, path) ?? {});
  const isHidden = row.direct === false && Boolean(rules?.hidesIndirect?.(row.name, tablesLike));
  const copy = { folders: foldersOf(row), dev: row.dev, members: row.users, isHidden };
  const analysed = { api: isHidden ? [] : (await analyse(comparison)('api')).api, files: null };
  const impact = await impactOn(project, comparison, analysed, copy);
  const isServed = ({ path }: { path: string }) =>
    row.lockfiles?.some((each) => {
      const start = startOfServed(row, each);
      return start === undefined ? rules?.servesAll?.test(each) || serves(each, path, project) : path.startsWith(start);
    }) ?? true;
  return {
    ...impact,
    ...(row.chain && { through: row.chain }),
    uses: impact.uses.filter(isServed),
    unread: impact.unread.filter(isServed),
  };
}

/** A search that fails costs the row nothing else. */
export function impactOfRow(comparison: Comparison, row: RowSearch): Promise<ProjectImpact> {
  return search(comparison, row).catch((error: unknown) => failedSearch(basename(row.folder), causeOf(error)));
}

/** For a row that was compared before. */
export const impactOfKeptRow = (artifacts: Sides<Artifact>, row: RowSearch): Promise<ProjectImpact> =>
  withComparison(artifacts, (comparison) => impactOfRow(comparison, row));
