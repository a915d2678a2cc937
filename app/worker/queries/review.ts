import type { Comparison } from '../../engine/comparison';
import type { Answers } from '../../model/ipc/call';
import type { reviewQueries } from '../../model/ipc/review';

export const reviewAnswers: Answers<typeof reviewQueries, Comparison> = {};
