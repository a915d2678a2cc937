import type { Comparison } from '../../../../core/comparison';
import type { Answers } from '../../../../model/ipc/call';
import type { Queries } from '../../../../model/ipc/contract';
import { fileAnswers } from './files';
import { foldAnswers } from './folds';
import { insightAnswers } from './insights';
import { overviewAnswers } from './overview';
import { projectAnswers } from './project';
import { repositoryAnswers } from './repository';
import { reviewAnswers } from './review';
import { searchAnswers } from './search';

export const answers: Answers<Queries, Comparison> = {
  ...fileAnswers,
  ...reviewAnswers,
  ...foldAnswers,
  ...insightAnswers,
  ...overviewAnswers,
  ...searchAnswers,
  ...projectAnswers,
  ...repositoryAnswers,
};
