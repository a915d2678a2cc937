import { insightsOf } from '../../engine/insights';
import { listOf } from '../document';
import { remarksOf } from '../remarks';
import type { SectionBuilder } from './section';

export const remarksSection: SectionBuilder = async ({ comparison, pairs }) => {
  const { degraded } = await insightsOf(comparison);
  const remarks = [
    ...remarksOf(comparison, pairs),
    ...degraded.map(({ path, reason }) => `note: ${path === null ? '' : `${path}: `}${reason}`),
  ];
  return remarks.length > 0 ? { title: 'Warnings and limits', blocks: listOf(remarks) } : null;
};
