import type { Answers } from '../../app/model/ipc/call';
import type { comparisonCalls } from '../../app/model/ipc/comparison';
import { stopErrand } from '../errand';
import { closeComparison, openComparison, treeShown } from '../open-comparison';

export const comparisonHandlers: Answers<typeof comparisonCalls> = {
  compare: openComparison,
  treeShown,
  stopErrand,
  closeComparison,
};
