import { isUtf8 } from 'node:buffer';
import type { Lines } from './lines';

const MAX_LABEL_BYTES = 80;

function startsLabel(byte: number): boolean {
  const letter = byte | 0x20;
  return (letter >= 0x61 && letter <= 0x7a) || byte === 0x5f || byte === 0x24;
}

function labelAt({ bytes, starts }: Lines, index: number): string {
  const start = starts[index]!;
  let end = Math.min(starts[index + 1]!, start + MAX_LABEL_BYTES);
  while (' \t\r\n'.includes(String.fromCharCode(bytes[end - 1]!))) end--;
  while (!isUtf8(bytes.subarray(start, end))) end--;
  return bytes.toString('utf8', start, end);
}

/**
 * Returns a function that labels hunks as git does: with the nearest old line above that starts with a letter,
 * `_` or `$`. Call it with each hunk's first old line, from the top down.
 */
export function hunkLabeller(oldLines: Lines): (firstLine: number) => string {
  let label = '';
  let searched = 0;
  return (firstLine) => {
    let index = firstLine - 1;
    while (index >= searched && !startsLabel(oldLines.bytes[oldLines.starts[index]!]!)) index--;
    if (index >= searched) label = labelAt(oldLines, index);
    searched = firstLine;
    return label;
  };
}
