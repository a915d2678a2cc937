import { type Lines, sameLine } from './lines';

/** Unknown to a package's author, who could otherwise write lines that all collide. No result depends on it. */
const SEED = (Math.random() * 2 ** 32) | 0;

function hashLine({ view, starts }: Lines, index: number): number {
  let at = starts[index]!;
  const end = starts[index + 1]!;
  let hash = SEED;
  for (; at + 4 <= end; at += 4) {
    hash = Math.imul(hash ^ view.getInt32(at, true), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  for (; at < end; at++) hash = Math.imul(hash ^ view.getUint8(at), 0x01000193);
  return hash ^ (hash >>> 16);
}

export interface Interned {
  a: Int32Array;
  b: Int32Array;
  /** Every number is below it. */
  alphabet: number;
}

/** Numbers the lines of both texts, from `head` to `tail` lines before their ends, so that equal lines are equal numbers. */
export function internLines(oldLines: Lines, newLines: Lines, head: number, tail: number): Interned {
  const n = oldLines.count - head - tail;
  const m = newLines.count - head - tail;
  const mask = (1 << (33 - Math.clz32(n + m))) - 1;
  const memory = new Int32Array(mask + 1 + 2 * (n + m));
  // A line's number is the position of its first occurrence. The table holds that number plus one.
  const table = memory.subarray(0, mask + 1);
  const hashes = memory.subarray(mask + 1, mask + 1 + n + m);
  const ids = memory.subarray(mask + 1 + n + m);

  function intern(lines: Lines, index: number, position: number): number {
    const hash = hashLine(lines, index);
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const id = table[slot]! - 1;
      if (id < 0) {
        table[slot] = position + 1;
        hashes[position] = hash;
        return position;
      }
      if (hashes[id] !== hash) continue;
      if (id < n ? sameLine(lines, index, oldLines, head + id) : sameLine(lines, index, newLines, head + id - n))
        return id;
    }
  }

  for (let i = 0; i < n; i++) ids[i] = intern(oldLines, head + i, i);
  // Most new lines follow the same line as they did in the old text, and then need no hash.
  for (let j = 0, guess = 0; j < m; j++) {
    if (guess < n && sameLine(newLines, head + j, oldLines, head + guess)) {
      ids[n + j] = ids[guess++]!;
    } else {
      const id = intern(newLines, head + j, n + j);
      ids[n + j] = id;
      if (id < n) guess = id + 1;
    }
  }
  return { a: ids.subarray(0, n), b: ids.subarray(n), alphabet: n + m };
}
