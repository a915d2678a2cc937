import type { Comparison } from '../../engine/comparison';
import type { Answers } from '../../model/ipc/call';
import type { Queries } from '../../model/ipc/contract';
import { fileAnswers } from './file';
import { foldAnswers } from './folds';
import { insightAnswers } from './insights';
import { reviewAnswers } from './review';

export const answers: Answers<Queries, Comparison> = {
  ...fileAnswers,
  ...reviewAnswers,
  ...foldAnswers,
  ...insightAnswers,
};
