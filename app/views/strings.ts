// oxlint-disable no-control-regex -- UTF-16 text is told by its NUL bytes.
import { type Entry, contentOf } from '../archive/entry';
import { readSpan } from '../archive/byte-store';
import type { Pair } from '../diff/pair';
import { MAX_WHOLE_FILE_BYTES } from '../model/limits';
import { formatBytes } from '../model/wording';
import { type Rendering, bySide } from './rendering';

/** ASCII, and the UTF-16 that Windows programs hold. */
const RUN = /[\t -~]{6,}|(?:[ -~]\0){6,2000}/g;
/** Machine code is full of printable runs that say nothing. */
const MEANINGFUL = /[a-z]{4}|[A-Z][a-z]{3}|[A-Z]{5}|\d\.\d|:\/\/|[\w+/]{16}/;
const LONG_RUN = 1000;

function stringsOf(entry: Entry | null): string[] {
  if (!entry) return [];
  const runs = readSpan(contentOf(entry), 0, MAX_WHOLE_FILE_BYTES).toString('latin1').match(RUN) ?? [];
  return (
    runs
      .map((run) => run.replaceAll('\0', ''))
      .filter((run) => MEANINGFUL.test(run))
      // Go and Rust put their strings end to end. The cuts depend on the text alone, so they match on both sides.
      .flatMap((run) => (run.length > LONG_RUN ? run.split(/(?<=[a-z]{4})(?=[A-Z][a-z]{3})|(?<=: )/) : run))
  );
}

export function renderStrings(pair: Pair): Rendering {
  const cut = Math.max(pair.old?.size ?? 0, pair.new?.size ?? 0) > MAX_WHOLE_FILE_BYTES;
  return {
    rendition: 'strings',
    lines: bySide(pair, stringsOf),
    grammar: 'plaintext',
    statement: `These are the runs of 6 or more printable characters that hold a word or a version${cut ? `, in the first ${formatBytes(MAX_WHOLE_FILE_BYTES)}` : ''}.`,
    whenSame: 'The strings are the same, but the bytes differ.',
  };
}
