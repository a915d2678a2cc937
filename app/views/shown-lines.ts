import type { Lines } from '../diff/lines';

/**
 * A file's lines as they are drawn: one string for each of the engine's lines, without its ending.
 * A lone CR becomes a sign, because an editor would start a new line there.
 */
export function shownLines(lines: Lines): string[] {
  const text = new TextDecoder().decode(lines.bytes).replaceAll('\r\n', '\n').replaceAll('\r', '␍');
  return text.split('\n', lines.count);
}
