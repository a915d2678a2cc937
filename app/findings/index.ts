import type { Comparison } from '../engine/comparison';
import { oncePer } from '../model/once';
import type { Finding } from '../model/insights';
import type { Degraded } from '../model/report';

export interface Findings {
  findings: Finding[];
  checked: string[];
  degraded: Degraded[];
}

export const findingsOf = oncePer(async ({ new: after }: Comparison): Promise<Findings> => {
  const findings = after.oddities
    .filter((oddity) => oddity.ambiguous)
    .map(({ path, message }): Finding => ({
      rule: 'ambiguous-archive',
      level: 'high',
      side: 'new',
      path,
      line: null,
      message,
    }));
  return { findings, checked: ['archives that installers would read differently'], degraded: [] };
});
