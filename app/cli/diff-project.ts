import { analyse } from '../analysis';
import type { Comparison } from '../engine/comparison';
import type { ProjectImpact } from '../model/project';
import { impactOn } from '../project';
import { analysedOf } from '../project/analysed';
import { ProjectFolder } from '../project/folder';
import { gatedBreaks } from '../project/gate';
import { printNotice } from './terminal';

export { checkedFolder } from '../project/folder';

export async function impactOnFolder(folder: string, comparison: Comparison): Promise<ProjectImpact> {
  return impactOn(new ProjectFolder(folder), comparison, await analysedOf(comparison));
}

/** Prints each reason why `--fail-on breaking` fails. */
export async function hasBreak(comparison: Comparison, impact: ProjectImpact | null): Promise<boolean> {
  const reasons = gatedBreaks(comparison, await analyse(comparison)('api'), impact);
  reasons.forEach(printNotice);
  return reasons.length > 0;
}
