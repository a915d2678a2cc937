import * as z from 'zod';
import type { ApiCounts } from '../api-wording';
import type { ApiChange, Insights } from '../insights';
import { takes } from './call';
import { inComparison } from './comparison';

/** The first rows of the two lists of API changes, which may have tens of thousands. Breaking changes come first. */
export interface ApiRows {
  changes: ApiChange[];
  additions: ApiChange[];
  counts: ApiCounts;
}

export const insightQueries = {
  apiRows: takes(inComparison.extend({ changes: z.int(), additions: z.int() })).returns<ApiRows>(),
  insights: takes(inComparison).returns<Insights>(),
};
