import type { Lines } from '../../core/diff/lines';

/** Ends every line in a line feed. A lone CR becomes a sign, because an editor would start a new line there. */
function withLineFeeds(text: string): string {
  const shown = text.replaceAll('\r\n', '\n').replaceAll('\r', '␍');
  return shown.endsWith('\n') ? shown : `${shown}\n`;
}

const split = (text: string) => text.split('\n').slice(0, -1);

/** A text's lines, without their endings. */
export function splitShown(text: string): string[] {
  return text === '' ? [] : split(withLineFeeds(text));
}

/** A file's lines from `start` up to `end`, as they are drawn. Only the file's first character can be a byte-order mark. */
export function shownText({ bytes, starts, count }: Lines, start = 0, end = count): string {
  if (start === end) return '';
  const decoder = new TextDecoder('utf-8', { ignoreBOM: start > 0 });
  return withLineFeeds(decoder.decode(bytes.subarray(starts[start], starts[end])));
}

/** The same, as one string for each of the engine's lines. */
export function shownLines(lines: Lines, start?: number, end?: number): string[] {
  return split(shownText(lines, start, end));
}
