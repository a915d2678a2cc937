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

/** After the next line feed, or else the text's end. */
function lineEnd(bytes: Buffer, view: DataView, start: number): number {
  const { length } = bytes;
  const far = Math.min(length, start + LONG_LINE_BYTES);
  let at = start;
  // Tests four bytes at a time. The lowest bit that is set lies in the first line feed.
  for (; at + 4 <= far; at += 4) {
    const word = view.getInt32(at, true) ^ 0x0a0a0a0a;
    const found = ((word - 0x01010101) | 0) & ~word & 0x80808080;
    if (found !== 0) return at + 4 - (Math.clz32(found & -found) >> 3);
  }
  return bytes.indexOf(LINE_FEED, at) + 1 || length;
}

/** Fills `starts` after `count` lines, as far as it has room. Returns the new count. */
function findStarts(bytes: Buffer, view: DataView, starts: Int32Array, count: number): number {
  for (let at = starts[count]!; at < bytes.length && count + 1 < starts.length;)
    starts[++count] = at = lineEnd(bytes, view, at);
  return count;
}

/** Null when there are more than `limit` lines. */
export function splitLines(bytes: Buffer): Lines;
export function splitLines(bytes: Buffer, limit: number): Lines | null;
export function splitLines(bytes: Buffer, limit = Infinity): Lines | null {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let starts = new Int32Array((bytes.length >> 5) + 8);
  let count = findStarts(bytes, view, starts, 0);
  while (starts[count]! < bytes.length && count <= limit) {
    const grown = new Int32Array(count * 2);
    grown.set(starts);
    count = findStarts(bytes, view, (starts = grown), count);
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
