import type { Comparison } from '../../engine/comparison';
import type { Answers } from '../../model/ipc/call';
import type { insightQueries } from '../../model/ipc/insights';

export const insightAnswers: Answers<typeof insightQueries, Comparison> = {
  insights: async (_, comparison) => (await import('../../engine/insights')).insightsOf(comparison),
};
