import * as z from 'zod';
import type { ApiCounts } from '../api-wording';
import type { FileRow } from '../comparison-events';
import type { ApiChange } from '../insights';
import type { Sides } from '../report';
import { sourceSchema } from '../source';
import { takes } from './call';
import type { Json } from './json';

/** The page numbers its comparisons, so that it can drop what arrives for one that it has left. */
export const inComparison = z.object({ comparison: z.int() });
export const inFile = inComparison.extend({ file: z.int().nonnegative() });

export const comparisonCalls = {
  /** Starts a comparison in place of the open one. Unless `ordered`, two versions of one package are put in order. */
  compare: takes(inComparison.extend({ old: sourceSchema, new: sourceSchema, ordered: z.boolean() })).returns(),
  treeShown: takes(inComparison).returns(),
  closeComparison: takes(z.void()).returns(),
};

/** The first rows of the two lists of API changes, which may have tens of thousands. Breaking changes come first. */
export interface ApiRows {
  changes: ApiChange[];
  additions: ApiChange[];
  counts: ApiCounts;
}

export const fileQueries = {
  /** Names each side by its content. Whatever is stored about a comparison is stored under these two. */
  sideKeys: takes(inComparison).returns<Sides<string>>(),
  unchangedFiles: takes(inComparison).returns<Json<FileRow[]>>(),
  apiRows: takes(inComparison.extend({ changes: z.int(), additions: z.int() })).returns<ApiRows>(),
};
