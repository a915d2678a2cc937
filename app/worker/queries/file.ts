import type { Comparison } from '../../engine/comparison';
import { keyOfSnapshot } from '../../engine/snapshot';
import type { Answers } from '../../model/ipc/call';
import type { fileQueries } from '../../model/ipc/comparison';
import { toJson } from '../../model/ipc/json';
import { rowsOf } from '../files';
import { apiRows } from './insights';

export const fileAnswers: Answers<typeof fileQueries, Comparison> = {
  sideKeys: (_, comparison) => ({ old: keyOfSnapshot(comparison.old), new: keyOfSnapshot(comparison.new) }),
  unchangedFiles: (_, comparison) => toJson(rowsOf(comparison.unchanged, comparison.pairs.length)),
  apiRows,
};
