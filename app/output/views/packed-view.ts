import { minifiedSyntaxOf } from '../../checks/minified';
import { type Pair, sizeOf } from '../../core/diff/pair';
import { type PackedView, type ViewOptions, packView } from '../../model/file-view';
import { KIB, MIB } from '../../model/limits';
import { openPool } from '../../platform/threads/pool';
import { fileViewOf } from './file-view';
import { isSourceMap } from './source-map';
import type { ViewJobs } from './view.thread';

/** A larger pair that has to be rendered gets a thread of its own, so that the next file does not wait for it. */
const INLINE_BYTES = 512 * KIB;
const MAX_INLINE_TEXT_BYTES = 16 * MIB;
const MAX_INLINE_CHANGES = 5000;
const MAX_THREADS = 3;
/** The page and the editor ask for the same file in turn, and so does a step there and back. */
const KEPT_VIEWS = 2;

/** The user is looking at what was asked for last. */
const pool = openPool<ViewJobs>('view', { size: MAX_THREADS, newestFirst: true });

const kept: { pair: Pair; key: string; view: Promise<PackedView> }[] = [];

function keptOrMade(pair: Pair, options: ViewOptions): Promise<PackedView> {
  const key = `${options.as} ${options.ignoreWhitespace}`;
  const known = kept.find((each) => each.pair === pair && each.key === key);
  if (known) return known.view;
  const view = pool.run('view', [pair, options]);
  if (kept.push({ pair, key, view }) > KEPT_VIEWS) kept.shift();
  return view;
}

/** A file that is shown by its own lines needs only its words marked, which takes less than a thread and its copies. */
function isQuick(pair: Pair, { as }: ViewOptions): boolean {
  if (sizeOf(pair) <= INLINE_BYTES) return true;
  const { diff } = pair;
  if (!diff || diff.binary || diff.changes.length > MAX_INLINE_CHANGES || sizeOf(pair) > MAX_INLINE_TEXT_BYTES)
    return false;
  return as === 'raw' || (as === 'best' && !isSourceMap(pair) && !minifiedSyntaxOf(pair));
}

export async function packedViewOf(pair: Pair, options: ViewOptions): Promise<PackedView> {
  return isQuick(pair, options) ? packView(fileViewOf(pair, options)) : keptOrMade(pair, options);
}
