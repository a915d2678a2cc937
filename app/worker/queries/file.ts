import type { Comparison } from '../../engine/comparison';
import { keyOfSnapshot } from '../../engine/snapshot';
import type { Answers } from '../../model/ipc/call';
import type { fileQueries } from '../../model/ipc/comparison';
import { fileViewOf } from '../../views/file-view';
import { pairAt, rowsOf } from '../files';

export const fileAnswers: Answers<typeof fileQueries, Comparison> = {
  sideKeys: (_, comparison) => ({ old: keyOfSnapshot(comparison.old), new: keyOfSnapshot(comparison.new) }),
  unchangedFiles: (_, comparison) => rowsOf(comparison.unchanged, comparison.pairs.length),
  fileView: ({ file }, comparison) => fileViewOf(pairAt(comparison, file)),
};
