// New production dependencies that the project never imports.
import { posix } from 'node:path';
import { ECOSYSTEMS, ecosystemLocking } from '../ecosystems';
import { causeOf } from '../model/errors';
import type { Upgrade } from '../model/upgrades';
import { ProjectFolder } from '../checks/impact/folder';
import type { QueuePlan } from '../platform/store/planned-upgrade';
import { rowFinding } from './lock-findings';

/** One that another direct dependency needs, as a peer for instance, is installed in any case. */
const isNewInProduction = ({ old: before, direct, dev, via }: Upgrade) =>
  before === null && direct === true && dev === false && via?.length === 1;

/** The folder is read only if there is a package to look for. */
export function addUnusedFindings(plan: QueuePlan, folder: string): void {
  let project: ProjectFolder | undefined;
  const candidates = plan.rows.filter(({ upgrade, requests }) => requests && isNewInProduction(upgrade));
  for (const { id, project: { users } = {} } of ECOSYSTEMS) {
    if (!users) continue;
    const sought = new Map<Upgrade, RegExp>();
    for (const { upgrade } of candidates) {
      const pattern = upgrade.ecosystem === id && users.patternOf(upgrade.via![0]!);
      if (pattern) sought.set(upgrade, pattern);
    }
    if (sought.size === 0) continue;
    project ??= new ProjectFolder(folder);
    for (const path of project.pathsLike(users.files)) {
      if (sought.size === 0) break;
      if (ecosystemLocking(posix.basename(path)) || project.isIgnored(path)) continue;
      try {
        const whole = project.text(path) ?? '{}';
        const text = users.usingText?.(path, whole) ?? whole;
        for (const [upgrade, pattern] of sought) if (pattern.test(text)) sought.delete(upgrade);
      } catch (error) {
        project.unread.set(path, causeOf(error));
      }
    }
    const [gap] = project.unread;
    for (const upgrade of sought.keys()) {
      if (gap) upgrade.notes.push(`Not every file was searched for its imports (${gap.join(': ')}).`);
      const message = 'It is a new production dependency, and no file of the project imports it.';
      upgrade.findings.push(...rowFinding('never-imported', 'medium', message));
    }
  }
}
