import * as z from 'zod';
import type { SourceClaims, SourceOfComparison } from '../repository';
import type { Source } from '../source';
import { takes } from './call';
import { inComparison } from './comparison';

export interface CheckedSource extends SourceOfComparison {
  /** The commit's files, to compare with the package. */
  commitSide: Extract<Source, { kind: 'chosen' }>;
}

/** The page never names a repository: it is the package's own address, or a folder that the user picks. */
export const repositoryCalls = {
  /** Null if the user picked no folder. An empty `ref` lets Tare find the commit. */
  checkSource: takes(
    inComparison.extend({ from: z.enum(['address', 'dialog', 'last-folder']), ref: z.string().max(1000) }),
  ).returns<CheckedSource | null>(),
};

export const repositoryQueries = {
  sourceClaims: takes(inComparison).returns<SourceClaims>(),
};
