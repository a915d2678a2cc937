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
import { lostFeatureUses, unmetMinimums } from './unmet-demands';

export interface RowSearch extends Pick<Upgrade, 'ecosystem' | 'name' | 'direct' | 'dev'> {
  folder: string;
  /** The paths of the row's lockfiles from the folder. Null where they lie elsewhere. */
  lockfiles: string[] | null;
  /** The workspace's members that load a package of this name, where the lockfile tells. */
  users?: { folder: string; as: string; takesStep: boolean }[] | undefined;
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

/** Code gets the copy of the nearest member that asks for the name. */
function takesStep(path: string, name: string, { users = [] }: RowSearch): boolean {
  const above = users.filter(({ folder, as }) => as === name && (folder === '.' || path.startsWith(`${folder}/`)));
  const depthOf = ({ folder }: { folder: string }) => (folder === '.' ? 0 : folder.length);
  return above.toSorted((a, b) => depthOf(b) - depthOf(a))[0]?.takesStep ?? true;
}

/** Under an alias, the project imports the same files by another name. */
function renamed(comparison: Comparison, name: string): Comparison {
  const as = (snapshot: Comparison['old']) => ({ ...snapshot, identity: { ...snapshot.identity, name } });
  return { ...comparison, old: as(comparison.old), new: as(comparison.new) };
}

async function search(comparison: Comparison, row: RowSearch): Promise<ProjectImpact> {
  if (opened?.folder !== row.folder) opened = { folder: row.folder, project: new ProjectFolder(row.folder) };
  const { project } = opened;
  const rules = ecosystemOf(row.ecosystem)?.project;
  const tablesLike = (paths: RegExp) => project.pathsLike(paths).map((path) => tableAt(project.files, path) ?? {});
  // What a project allows is for those who install it, and they get no tool of its development.
  const folders = row.dev ? [] : (row.lockfiles?.map(posix.dirname) ?? ['.']);
  const unmet = await unmetMinimums(project, comparison, folders);
  if (row.direct === false && rules?.hidesIndirect?.(row.name, tablesLike)) {
    const notes = ['Only other packages load this copy of it.'];
    return { name: project.name, uses: unmet, reach: null, unread: [], searched: true, notes };
  }
  const names = new Set(row.users?.flatMap((user) => (user.takesStep ? user.as : [])) ?? [row.name]);
  const impacts: ProjectImpact[] = [];
  for (const name of names) {
    const seen = name === row.name ? comparison : renamed(comparison, name);
    const own = await impactOn(project, seen, { api: (await analyse(seen)('api')).api, files: null });
    impacts.push({ ...own, uses: own.uses.filter(({ path }) => takesStep(path, name, row)) });
  }
  const impact = {
    ...impacts[0]!,
    uses: [...(await lostFeatureUses(project, comparison)), ...impacts.flatMap(({ uses }) => uses)],
  };
  const isServed = ({ path }: { path: string }) =>
    row.lockfiles?.some((each) => rules?.servesAll?.test(each) || serves(each, path, project)) ?? true;
  return { ...impact, uses: [...unmet, ...impact.uses.filter(isServed)], unread: impact.unread.filter(isServed) };
}

/** A search that fails costs the row nothing else. */
export function impactOfRow(comparison: Comparison, row: RowSearch): Promise<ProjectImpact> {
  return search(comparison, row).catch((error: unknown) => failedSearch(basename(row.folder), causeOf(error)));
}

/** For a row that was compared before. */
export const impactOfKeptRow = (artifacts: Sides<Artifact>, row: RowSearch): Promise<ProjectImpact> =>
  withComparison(artifacts, (comparison) => impactOfRow(comparison, row));
