import type { Comparison } from '../../../../core/comparison';
import { apiCountsOf } from '../../../../model/api-wording';
import type { Answers } from '../../../../model/ipc/call';
import type { ApiRows, insightQueries } from '../../../../model/ipc/insights';

const insightsOf = async (comparison: Comparison) =>
  (await import('../../../../checks/insights')).insightsOf(comparison);

async function apiRows(wanted: { changes: number; additions: number }, comparison: Comparison): Promise<ApiRows> {
  const { api } = await insightsOf(comparison);
  return {
    changes: api.filter((each) => each.change !== 'added').slice(0, wanted.changes),
    additions: api.filter((each) => each.change === 'added').slice(0, wanted.additions),
    counts: apiCountsOf(api),
  };
}

export const insightAnswers: Answers<typeof insightQueries, Comparison> = {
  apiRows,
  // The page takes the API changes from `apiRows`, as it needs them.
  insights: async (_, comparison) => ({ ...(await insightsOf(comparison)), api: [] }),
};
