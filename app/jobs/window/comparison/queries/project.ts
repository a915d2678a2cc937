import type { Comparison } from '../../../../core/comparison';
import type { Answers } from '../../../../model/ipc/call';
import { toMessageJson } from '../../../../model/ipc/json';
import type { projectQueries } from '../../../../model/ipc/project';
import { yourCodeOf } from '../project';

export const projectAnswers: Answers<typeof projectQueries, Comparison> = {
  packageKey(_, comparison) {
    const { identity, artifact } = comparison.new.identity.name === null ? comparison.old : comparison.new;
    return `${identity.ecosystem}:${identity.name ?? artifact.label}`;
  },
  yourCode: async (_, comparison) => toMessageJson(await yourCodeOf(comparison)),
};
