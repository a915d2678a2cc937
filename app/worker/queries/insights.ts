import type { Comparison } from '../../engine/comparison';
import type { Answers } from '../../model/ipc/call';
import type { ApiRows } from '../../model/ipc/comparison';
import type { insightQueries } from '../../model/ipc/insights';

const insightsOf = async (comparison: Comparison) => (await import('../../analysis/insights')).insightsOf(comparison);

export async function apiRows(
  wanted: { changes: number; additions: number },
  comparison: Comparison,
): Promise<ApiRows> {
  const { api } = await insightsOf(comparison);
  const breaking = api.filter((each) => each.breaking);
  const added = api.filter((each) => each.change === 'added');
  const changed = api.filter((each) => !each.breaking && each.change !== 'added');
  return {
    changes: breaking.concat(changed).slice(0, wanted.changes),
    additions: added.slice(0, wanted.additions),
    counts: { breaking: breaking.length, changed: changed.length, added: added.length },
  };
}

export const insightAnswers: Answers<typeof insightQueries, Comparison> = {
  // The page takes the API changes from `apiRows`, as it needs them.
  insights: async (_, comparison) => ({ ...(await insightsOf(comparison)), api: [] }),
};
