import type { Comparison } from '../core/comparison';
import { oncePer } from '../model/once';

/** How many of the changed files have been read and folded. */
export const progressOf = oncePer(({ pairs }: Comparison) => ({ done: 0, total: pairs.length }));
