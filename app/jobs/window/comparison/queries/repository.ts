import type { Comparison } from '../../../../core/comparison';
import type { Answers } from '../../../../model/ipc/call';
import type { repositoryQueries } from '../../../../model/ipc/repository';

export const repositoryAnswers: Answers<typeof repositoryQueries, Comparison> = {
  sourceClaims: async (_, comparison) =>
    (await import('../../../../checks/repository/claims')).claimsOf(comparison.new),
};
