const REPEATED = -1;

function positionsOf(sequence: Int32Array): Map<number, number> {
  const positions = new Map<number, number>();
  sequence.forEach((item, index) => positions.set(item, positions.has(item) ? REPEATED : index));
  return positions;
}

/** The longest run of items that occur once in each sequence and in the same order, as pairs of positions. */
export function uniqueAnchors(a: Int32Array, b: Int32Array): [number, number][] {
  interface Link {
    x: number;
    y: number;
    before: Link | undefined;
  }
  const inB = positionsOf(b);
  // Patience sorting: `tops[n]` ends the best run of n + 1 items found so far.
  const tops: Link[] = [];
  for (const [item, x] of positionsOf(a)) {
    const y = inB.get(item) ?? REPEATED;
    if (x === REPEATED || y === REPEATED) continue;
    let low = 0;
    for (let high = tops.length; low < high;) {
      const middle = (low + high) >> 1;
      if (tops[middle]!.y < y) low = middle + 1;
      else high = middle;
    }
    tops[low] = { x, y, before: tops[low - 1] };
  }
  const anchors: [number, number][] = [];
  for (let link = tops.at(-1); link; link = link.before) anchors.push([link.x, link.y]);
  return anchors.toReversed();
}
