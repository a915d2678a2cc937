// The projects that a window has opened, and what each opens on.
import { basename, dirname } from 'node:path';
import { branchesOf, checkoutOf, mergeBaseOf } from '../../installs/git';
import type { RecentProject } from '../../model/ipc/queue';
import { type QueueProject, isMainBranch } from '../../model/upgrades';
import { readSettings, saveSettings } from '../../platform/store/settings-file';
import { folders } from '../../platform/system/folders';
import type { ChosenSides } from './chosen';

const MAX_RECENT = 6;

const recentFolders = () => readSettings(folders().settingsFile).recentProjects;
const withoutFolder = (folder: string) => recentFolders().filter((each) => each !== folder);

export function noteProject(folder: string): void {
  if (recentFolders()[0] === folder) return;
  saveSettings(folders().settingsFile, { recentProjects: [folder, ...withoutFolder(folder)].slice(0, MAX_RECENT) });
}

export const dropProject = (folder: string) =>
  saveSettings(folders().settingsFile, { recentProjects: withoutFolder(folder) });

export const recentProjects = (chosen: ChosenSides): RecentProject[] =>
  recentFolders().map((path) => ({ folder: chosen.admit({ path, label: basename(path) }), place: dirname(path) }));

/** The project as it is checked out. Undefined for a folder that git does not know, or that has no commit yet. */
export function atHead(folder: string): QueueProject | undefined {
  try {
    return { folder, ref: 'HEAD', commit: mergeBaseOf(folder, 'HEAD'), checkout: checkoutOf(folder), state: '' };
  } catch {
    return undefined;
  }
}

/** A branch's upgrades are usually committed, so any other branch than the main one is compared with that. */
export function usualBaseOf({ folder, checkout = '' }: QueueProject): string {
  const main = isMainBranch(checkout) ? undefined : branchesOf(folder).find(isMainBranch);
  try {
    return main && mergeBaseOf(folder, main) ? main : 'HEAD';
  } catch {
    // A shallow clone may share no commit with it.
    return 'HEAD';
  }
}
