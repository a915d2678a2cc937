import type { Comparison } from '../../engine/comparison';
import { TareError } from '../../model/errors';
import type { Answers } from '../../model/ipc/call';
import type { foldQueries } from '../../model/ipc/folds';
import { toJson } from '../../model/ipc/json';
import { memberLines, selectedLines } from '../../views/excerpt';
import { pairAt } from '../files';

const folding = async (comparison: Comparison) => (await import('../../analysis')).analyse(comparison)('folding');

export const foldAnswers: Answers<typeof foldQueries, Comparison> = {
  foldSummary: async (_, comparison) =>
    toJson((await import('../../analysis/folds/summary')).summaryOf(await folding(comparison))),
  fileFolds: async ({ file }, comparison) => toJson((await folding(comparison)).files[file] ?? null),
  async selectedLines({ file, selection, skip, count }, comparison) {
    const folds = (await folding(comparison)).files[file];
    return folds ? selectedLines(pairAt(comparison, file), folds, selection, skip, count) : [];
  },
  async memberLines(member, comparison) {
    const folds = (await folding(comparison)).files[member.file];
    return folds ? memberLines(pairAt(comparison, member.file), folds, member) : [];
  },
  async groupMembers({ group }, comparison) {
    const found = (await folding(comparison)).groups[group];
    if (!found) throw new TareError('That repeated edit is not part of this comparison.');
    return { members: found.members, odd: found.odd };
  },
};
