import type { Comparison } from '../../engine/comparison';
import type { Answers } from '../../model/ipc/call';
import type { Queries } from '../../model/ipc/contract';
import { fileAnswers } from './file';

export const answers: Answers<Queries, Comparison> = {
  ...fileAnswers,
};
