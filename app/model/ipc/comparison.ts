import * as z from 'zod';
import { sourceSchema } from '../source';
import { takes } from './call';

/** The page numbers its comparisons, so that it can drop what arrives for one that it has left. */
export const inComparison = z.object({ comparison: z.int() });
export const inFile = inComparison.extend({ file: z.int().nonnegative() });

export const comparisonCalls = {
  /** Starts a comparison in place of the open one. Unless `ordered`, two versions of one package are put in order. */
  compare: takes(inComparison.extend({ old: sourceSchema, new: sourceSchema, ordered: z.boolean() })).returns(),
  treeShown: takes(inComparison).returns(),
  /** Ends the work that a dialog has started. */
  stopErrand: takes(z.void()).returns(),
  closeComparison: takes(z.void()).returns(),
};
