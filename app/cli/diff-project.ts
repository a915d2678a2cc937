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
export async function hasBreak(comparison: Comparison, project: ProjectImpact | null): Promise<boolean> {
  const { api, degraded } = await analyse(comparison)('api');
  const breaks = api.flatMap(({ breaking, symbol, change, detail }) =>
    breaking ? `${symbol}: ${detail ?? change}` : [],
  );
  const [before, after] = [comparison.old.identity.version, comparison.new.identity.version];
  const reasons = gatedBreaks({ old: before, new: after, breaks, degraded, project });
  reasons.forEach(printNotice);
  return reasons.length > 0;
}
