import type { Comparison } from '../../engine/comparison';
import type { Answers } from '../../model/ipc/call';
import type { foldQueries } from '../../model/ipc/folds';

export const foldAnswers: Answers<typeof foldQueries, Comparison> = {};
