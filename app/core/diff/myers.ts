import { uniqueAnchors } from './anchors';

/** Which items of each sequence are not part of what the two have in common. */
export interface Marks {
  a: Uint8Array;
  b: Uint8Array;
  /** The cost bound was hit, so more may be marked than is needed. */
  coarse: boolean;
}

/** Edit steps that one search may take from each end before it gives way to anchors. */
const MAX_DEPTH = 2048;
/** The same, once a file has used up its budget. */
const HURRIED_DEPTH = 64;
/** Diagonals visited for one file: about a second's work. */
const BUDGET = 100_000_000;

const FAR = 0x3fffffff;
/** No diagonal. */
const NONE = FAR;
/** More edits than any two texts need. */
const UNBOUNDED = 1 << 28;
const CENTRE = MAX_DEPTH + 2;
const forward = new Int32Array(2 * CENTRE + 1);
const backward = new Int32Array(2 * CENTRE + 1);

type Region = [aStart: number, aEnd: number, bStart: number, bEnd: number];

interface Split {
  x: number;
  y: number;
  /** False when the search was stopped, and this is only the furthest point that it reached. */
  optimal: boolean;
  depth: number;
}

interface Search {
  a: Int32Array;
  b: Int32Array;
  x0: number;
  x1: number;
  y0: number;
  y1: number;
  /** Where diagonal 0 lies in `forward`, and in `backward`. */
  f: number;
  r: number;
}

/**
 * Takes one more edit step from the start, on every other diagonal from `high` down to `low`. Returns the first
 * diagonal, from `meetLow` to `meetHigh`, on which it meets the other search.
 */
function stepForward(search: Search, low: number, high: number, meetLow: number, meetHigh: number): number {
  const { a, b, x1, y1, f, r } = search;
  for (let k = high; k >= low; k -= 2) {
    let x = Math.max(forward[f + k - 1]! + 1, forward[f + k + 1]!);
    for (let y = x - k; x < x1 && y < y1 && a[x] === b[y]; x++) y++;
    forward[f + k] = x;
    if (k >= meetLow && k <= meetHigh && backward[r + k]! <= x) return k;
  }
  return NONE;
}

/** The same from the end. */
function stepBackward(search: Search, low: number, high: number, meetLow: number, meetHigh: number): number {
  const { a, b, x0, y0, f, r } = search;
  for (let k = high; k >= low; k -= 2) {
    let x = Math.min(backward[r + k - 1]!, backward[r + k + 1]! - 1);
    for (let y = x - k; x > x0 && y > y0 && a[x - 1] === b[y - 1]; x--) y--;
    backward[r + k] = x;
    if (k >= meetLow && k <= meetHigh && x <= forward[f + k]!) return k;
  }
  return NONE;
}

function furthestSplit({ x0, x1, y0, y1, f }: Search, low: number, high: number, depth: number): Split {
  const furthest = { x: x0 + 1, y: y0, optimal: false, depth };
  for (let k = high; k >= low; k -= 2) {
    const x = forward[f + k]!;
    const y = x - k;
    const inside = x <= x1 && y <= y1 && x + y < x1 + y1;
    if (inside && x + y > furthest.x + furthest.y) Object.assign(furthest, { x, y });
  }
  return furthest;
}

const meeting = (x: number, k: number, depth: number): Split => ({ x, y: x - k, optimal: true, depth });

/**
 * Myers's search from both ends at once, for a point on a shortest edit path. Diagonal `k` holds `x - y = k`. It leaves
 * out the diagonals that no path of at most `edits` steps can cross, and gives null if there is no such path.
 */
function searchWithin(
  a: Int32Array,
  b: Int32Array,
  [x0, x1, y0, y1]: Region,
  maxDepth: number,
  edits: number,
): Split | null {
  const lowest = x0 - y1;
  const highest = x1 - y0;
  const first = x0 - y0;
  const last = x1 - y1;
  const f = CENTRE - first;
  const r = CENTRE - last;
  const search: Search = { a, b, x0, x1, y0, y1, f, r };
  const odd = ((f - r) & 1) !== 0;
  let fLow = first;
  let fHigh = first;
  let rLow = last;
  let rHigh = last;
  forward[CENTRE] = x0;
  backward[CENTRE] = x1;

  for (let depth = 1; depth <= maxDepth; depth++) {
    if (2 * depth - 1 > edits) return null;
    const left = edits - depth;
    if (fLow > lowest) forward[f + --fLow - 1] = -1;
    else fLow++;
    if (fHigh < highest) forward[f + ++fHigh + 1] = -1;
    else fHigh--;
    const low = Math.max(fLow, last - left);
    const high = Math.min(fHigh, last + left);
    const ahead = stepForward(
      search,
      low,
      high,
      odd ? Math.max(rLow, first - left - 1) : NONE,
      Math.min(rHigh, first + left + 1),
    );
    if (ahead !== NONE) return meeting(forward[f + ahead]!, ahead, depth);

    if (rLow > lowest) backward[r + --rLow - 1] = FAR;
    else rLow++;
    if (rHigh < highest) backward[r + ++rHigh + 1] = FAR;
    else rHigh--;
    const behind = stepBackward(
      search,
      Math.max(rLow, first - left),
      Math.min(rHigh, first + left),
      odd ? NONE : low,
      high,
    );
    if (behind !== NONE) return meeting(backward[r + behind]!, behind, depth);
  }
  return edits < UNBOUNDED ? null : furthestSplit(search, fLow, fHigh, maxDepth);
}

/** Where one side is much the longer, most edits only make up for that. A narrow search then finds the same point sooner. */
function findSplit(a: Int32Array, b: Int32Array, region: Region, maxDepth: number): Split {
  const gap = Math.abs(region[1] - region[0] - (region[3] - region[2]));
  for (let spare = 4; spare * 4 <= gap && gap < 2 * maxDepth; spare *= 8) {
    const split = searchWithin(a, b, region, maxDepth, gap + 2 * spare);
    if (split) return split;
  }
  return searchWithin(a, b, region, maxDepth, UNBOUNDED)!;
}

/** Marks the fewest items that leave the two sequences equal, within a bound on the work. */
export function markEdits(a: Int32Array, b: Int32Array): Marks {
  const marks: Marks = { a: new Uint8Array(a.length), b: new Uint8Array(b.length), coarse: false };
  const pending: Region[] = [[0, a.length, 0, b.length]];
  let budget = BUDGET;
  for (let next = pending.pop(); next; next = pending.pop()) {
    let [x0, x1, y0, y1] = next;
    for (; x0 < x1 && y0 < y1 && a[x0] === b[y0]; x0++) y0++;
    for (; x0 < x1 && y0 < y1 && a[x1 - 1] === b[y1 - 1]; x1--) y1--;
    if (x0 === x1 || y0 === y1) {
      marks.a.fill(1, x0, x1);
      marks.b.fill(1, y0, y1);
      continue;
    }
    const split = findSplit(a, b, [x0, x1, y0, y1], budget > 0 ? MAX_DEPTH : HURRIED_DEPTH);
    budget -= split.depth ** 2;
    const anchors = split.optimal || budget <= 0 ? [] : uniqueAnchors(a.subarray(x0, x1), b.subarray(y0, y1));
    if (!split.optimal) {
      marks.coarse = true;
      budget -= 20 * (x1 - x0 + y1 - y0);
    }
    const cuts = anchors.length > 0 ? anchors.map(([x, y]) => ({ x: x0 + x, y: y0 + y })) : [split];
    for (const { x, y } of cuts) {
      pending.push([x0, x, y0, y]);
      x0 = x;
      y0 = y;
    }
    pending.push([x0, x1, y0, y1]);
  }
  return marks;
}
