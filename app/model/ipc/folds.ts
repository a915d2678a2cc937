import * as z from 'zod';
import type { ExcerptLine } from '../excerpt';
import { FOLD_KINDS, type FileFolds, type FoldSummary, type Group } from '../folds';
import { ROLE_ORDER } from '../roles';
import { takes } from './call';
import { inComparison, inFile } from './comparison';
import type { Json } from './json';

const index = z.int().nonnegative();
const range = z.tuple([index, index]);

export const foldQueries = {
  /** The first of these to be asked starts the folding. */
  foldSummary: takes(inComparison).returns<Json<FoldSummary>>(),
  /** Null for an unchanged file. */
  fileFolds: takes(inFile).returns<Json<FileFolds | null>>(),
  selectedLines: takes(
    inFile.extend({
      selection: z.enum([...FOLD_KINDS, ...ROLE_ORDER, 'to-read', 'all']),
      skip: index,
      count: index.max(1000),
    }),
  ).returns<ExcerptLine[]>(),
  memberLines: takes(inFile.extend({ old: range, new: range })).returns<ExcerptLine[]>(),
  groupMembers: takes(inComparison.extend({ group: index })).returns<Pick<Group, 'members' | 'odd'>>(),
};
