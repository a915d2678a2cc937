import type { Insights } from '../insights';
import { takes } from './call';
import { inComparison } from './comparison';

export const insightQueries = {
  insights: takes(inComparison).returns<Insights>(),
};
