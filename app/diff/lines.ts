/** A text as bytes. Only a line feed ends a line, and it belongs to that line. */
export interface Lines {
  bytes: Buffer;
  view: DataView;
  /** Where each line starts, and then where the last one ends. */
  starts: Int32Array;
  count: number;
}

const LINE_FEED = 0x0a;
const BINARY_WINDOW = 8000;
/** From here on, a native search is worth the cost of calling it. */
const LONG_LINE_BYTES = 256;

/** git's rule: a NUL near the start. */
export function looksBinary(bytes: Buffer): boolean {
  return bytes.subarray(0, BINARY_WINDOW).includes(0);
}

/** Null when there are more than `limit` lines. */
export function splitLines(bytes: Buffer): Lines;
export function splitLines(bytes: Buffer, limit: number): Lines | null;
export function splitLines(bytes: Buffer, limit = Infinity): Lines | null {
  const { length } = bytes;
  const view = new DataView(bytes.buffer, bytes.byteOffset, length);
  let starts = new Int32Array((length >> 5) + 8);
  let count = 0;
  for (let at = 0; at < length;) {
    // Skips four bytes at a time while none of them is a line feed.
    const far = Math.min(length, at + LONG_LINE_BYTES);
    for (; at + 4 <= far; at += 4) {
      const word = view.getInt32(at, true) ^ 0x0a0a0a0a;
      if (((word - 0x01010101) & ~word & 0x80808080) !== 0) break;
    }
    if (at === far) at = (bytes.indexOf(LINE_FEED, at) + 1 || length) - 1;
    while (at < length && bytes[at++] !== LINE_FEED);
    if (++count === starts.length) {
      if (count > limit) return null;
      const grown = new Int32Array(count * 2);
      grown.set(starts);
      starts = grown;
    }
    starts[count] = at;
  }
  return count > limit ? null : { bytes, view, starts, count };
}

export function sameLine(a: Lines, i: number, b: Lines, j: number): boolean {
  let p = a.starts[i]!;
  let q = b.starts[j]!;
  const end = a.starts[i + 1]!;
  if (end - p !== b.starts[j + 1]! - q) return false;
  const left = a.view;
  const right = b.view;
  for (; p + 4 <= end; p += 4, q += 4) if (left.getInt32(p, true) !== right.getInt32(q, true)) return false;
  for (; p < end; p++, q++) if (left.getUint8(p) !== right.getUint8(q)) return false;
  return true;
}

export function lacksFinalNewline(lines: Lines): boolean {
  return lines.count > 0 && lines.bytes.at(-1) !== LINE_FEED;
}
