import type { Comparison } from '../../../../core/comparison';
import { TareError } from '../../../../model/errors';
import type { Answers } from '../../../../model/ipc/call';
import type { foldQueries } from '../../../../model/ipc/folds';
import { toMessageJson } from '../../../../model/ipc/json';
import { memberLines, selectedLines } from '../../../../output/views/excerpt';

const folding = async (comparison: Comparison) => (await import('../../../../checks')).analyse(comparison)('folding');
const readFiles = async (comparison: Comparison) =>
  (await import('../../../../checks/read-files')).readFilesOf(comparison);

export const foldAnswers: Answers<typeof foldQueries, Comparison> = {
  foldSummary: async (_, comparison) =>
    toMessageJson(
      (await import('../../../../checks/summary')).foldSummaryOf(
        await folding(comparison),
        await readFiles(comparison),
      ),
    ),
  fileFolds: async ({ file }, comparison) => toMessageJson((await folding(comparison)).files[file] ?? null),
  async selectedLines({ file, selection, skip, count }, comparison) {
    const read = (await readFiles(comparison))[file];
    return read ? selectedLines(read, selection, skip, count) : [];
  },
  async memberLines(member, comparison) {
    const read = (await readFiles(comparison))[member.file];
    return read ? memberLines(read, member) : [];
  },
  async groupMembers({ group }, comparison) {
    const found = (await folding(comparison)).groups[group];
    if (!found) throw new TareError('That repeated edit is not part of this comparison.');
    return { members: found.members, odd: found.odd };
  },
};
