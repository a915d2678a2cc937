import type { Lines } from '../diff/lines';

/** A text's lines, without their endings. A lone CR becomes a sign, because an editor would start a new line there. */
export function splitShown(text: string): string[] {
  const lines = text.replaceAll('\r\n', '\n').replaceAll('\r', '␍').split('\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

/** A file's lines as they are drawn: one string for each of the engine's lines. */
export function shownLines(lines: Lines): string[] {
  const shown = splitShown(new TextDecoder().decode(lines.bytes));
  // A file that holds a byte-order mark and nothing else has one line.
  return shown.length < lines.count ? [''] : shown;
}
