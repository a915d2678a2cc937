import { insightsOf } from '../../analysis/insights';
import { analyse } from '../../analysis';
import { listOf } from '../document';
import { remarksOf } from '../remarks';
import type { SectionBuilder } from './section';

export const remarksSection: SectionBuilder = async ({ comparison, pairs }) => {
  const [insights, folding] = await Promise.all([insightsOf(comparison), analyse(comparison)('folding')]);
  const paths = new Set<string | null>(pairs.map(({ path }) => path));
  const degraded = [...insights.degraded, ...folding.degraded.filter(({ path }) => paths.has(path))];
  const remarks = [
    ...remarksOf(comparison, pairs),
    ...degraded.map(({ path, reason }) => `note: ${path === null ? '' : `${path}: `}${reason}`),
  ];
  return remarks.length > 0 ? { title: 'Warnings and limits', blocks: listOf(remarks) } : null;
};
