import type { Lines } from '../core/diff/lines';
import { KIB } from '../model/limits';

const CHUNK_BYTES = 512 * KIB;
const NO_NEWLINE = '\n\\ No newline at end of file\n';

/** Collects a patch in large chunks, each of whole lines. */
export class PatchBuffer {
  private readonly full: Buffer[] = [];
  private chunk = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  private view = new DataView(this.chunk.buffer);
  private used = 0;

  text(text: string): void {
    this.reserve(text.length * 3);
    this.used += this.chunk.write(text, this.used);
  }

  /** Writes lines `from` up to `to`, each after `sign`. */
  lines(sign: ' ' | '+' | '-', lines: Lines, from: number, to: number): void {
    if (from >= to) return;
    const { starts, bytes, view: source } = lines;
    this.reserve(starts[to]! - starts[from]! + (to - from) + NO_NEWLINE.length);
    const { chunk, view } = this;
    const code = sign.charCodeAt(0);
    let used = this.used;
    // Lines are short: copying them here beats a native call for each.
    for (let index = from, at = starts[from]!; index < to; index++) {
      const end = starts[index + 1]!;
      chunk[used++] = code;
      for (; at + 4 <= end; at += 4, used += 4) view.setInt32(used, source.getInt32(at, true), true);
      while (at < end) chunk[used++] = bytes[at++]!;
    }
    this.used = chunk[used - 1] === 0x0a ? used : used + chunk.write(NO_NEWLINE, used);
  }

  /** Hands over the chunks that are full. */
  takeFull(): Buffer[] {
    return this.full.splice(0);
  }

  finish(): Buffer[] {
    return [...this.takeFull(), this.chunk.subarray(0, this.used)];
  }

  private reserve(bytes: number): void {
    if (this.used + bytes <= this.chunk.length) return;
    this.full.push(this.chunk.subarray(0, this.used));
    this.chunk = Buffer.allocUnsafeSlow(Math.max(CHUNK_BYTES, bytes));
    this.view = new DataView(this.chunk.buffer);
    this.used = 0;
  }
}
