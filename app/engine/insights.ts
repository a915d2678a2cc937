import { findingsOf } from '../findings';
import type { Insights } from '../model/insights';
import type { Comparison } from './comparison';
import { oncePer } from '../model/once';

export const insightsOf = oncePer(async (comparison: Comparison): Promise<Insights> => {
  return { manifest: [], dependencies: [], changelog: null, api: [], apiNotes: [], ...(await findingsOf(comparison)) };
});
