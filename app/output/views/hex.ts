import { type Span, readSpan, spanOfBytes } from '../../core/archive/byte-store';
import { contentOf } from '../../core/archive/entry';
import type { Pair } from '../../core/diff/pair';
import { breathe } from '../../core/pacing';
import { HEX_ROW_BYTES } from '../../model/file-view';
import { type Sides, bySide } from '../../model/report';

const BLOCK_ROWS = 4096;

/** Scrolling asks for one file again and again, and a zip's entry would be inflated each time. */
let recent: { pair: Pair; spans: Sides<Span> } | undefined;

function spansOf(pair: Pair): Sides<Span> {
  if (recent?.pair !== pair)
    recent = { pair, spans: bySide(pair, (entry) => (entry ? contentOf(entry) : spanOfBytes(Buffer.alloc(0)))) };
  return recent.spans;
}

/** Copies, because a view would take its whole store along to the page. */
export function bytesAt(pair: Pair, offset: number, length: number): Sides<Uint8Array> {
  return bySide(spansOf(pair), (span) => new Uint8Array(readSpan(span, offset, length)));
}

/** The first row after `from`, in the direction of `step`, that differs while the row above it does not. */
export async function differingRow(pair: Pair, from: number, step: 1 | -1): Promise<number | null> {
  const spans = spansOf(pair);
  const rows = Math.ceil(Math.max(spans.old.length, spans.new.length) / HEX_ROW_BYTES);
  for (let row = Math.min(from + step, step === 1 ? rows : rows - 1); row >= 0 && row < rows;) {
    await breathe();
    const first = Math.max(0, row - (step === 1 ? 1 : BLOCK_ROWS));
    const block = bySide(spans, (span) => readSpan(span, first * HEX_ROW_BYTES, (BLOCK_ROWS + 1) * HEX_ROW_BYTES));
    const differs = (at: number) => {
      const { old: before, new: after } = bySide(block, (bytes) =>
        bytes.subarray((at - first) * HEX_ROW_BYTES, (at - first + 1) * HEX_ROW_BYTES),
      );
      return at >= 0 && !before.equals(after);
    };
    const same = block.old.equals(block.new);
    for (let left = BLOCK_ROWS; left > 0 && row >= 0 && row < rows; left--, row += step)
      if (!same && differs(row) && !differs(row - 1)) return row;
  }
  return null;
}
