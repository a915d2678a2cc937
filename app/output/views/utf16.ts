import { type Entry, bytesOf } from '../../core/archive/entry';
import { type Pair, diffOf } from '../../core/diff/pair';
import { grammarFor } from '../../model/grammars';
import { MAX_WHOLE_FILE_BYTES } from '../../model/limits';
import { bySide } from '../../model/report';
import type { Rendering } from './rendering';
import { splitShown } from './shown-lines';

const ENCODINGS: Record<string, string> = { fffe: 'UTF-16LE', feff: 'UTF-16BE' };

function decoded(entry: Entry | null): { encoding: string | null; text: string } | null {
  if (!entry) return { encoding: null, text: '' };
  if (entry.size > MAX_WHOLE_FILE_BYTES) return null;
  const bytes = bytesOf(entry);
  const encoding = ENCODINGS[bytes.toString('hex', 0, 2)] ?? 'UTF-8';
  if (encoding === 'UTF-8' && bytes.includes(0)) return null;
  const text = new TextDecoder(encoding).decode(bytes);
  return text.includes('\0') ? null : { encoding, text };
}

/** Null unless one side is UTF-16 with a byte-order mark, and the other is text too. */
export function renderUtf16(pair: Pair): Rendering | null {
  if (!diffOf(pair).binary) return null;
  const { old: before, new: after } = bySide(pair, decoded);
  if (!before || !after) return null;
  const encodings = [...new Set([before.encoding, after.encoding])].filter((encoding) => encoding !== null);
  if (encodings.every((encoding) => encoding === 'UTF-8')) return null;
  return {
    rendition: 'decoded',
    lines: { old: splitShown(before.text), new: splitShown(after.text) },
    grammar: grammarFor(pair.path),
    statement: `It ${encodings.length > 1 ? `was ${encodings.join(' and is now ')}` : `is ${encodings[0]}`} text.`,
    whenSame: 'The decoded lines are the same, but the bytes differ.',
  };
}
