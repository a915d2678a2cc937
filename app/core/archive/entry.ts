import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { TareError, causeOf } from '../../model/errors';
import { MIB } from '../../model/limits';
import { oncePer } from '../../model/once';
import type { EntryKind, Mode, Oddity } from '../../model/report';
import { inflateRawSync } from '../../platform/system/zlib';
import {
  type ByteStore,
  type Span,
  appendBytes,
  chunksOf,
  createStore,
  readSpan,
  sameSpans,
  spanOfBytes,
} from './byte-store';

/** A file or link. It holds no bytes, only where they are. */
export interface Entry {
  path: string;
  kind: EntryKind;
  executable: boolean;
  /** Set for a file of a folder on Windows, which has no executable bit. */
  modeUnknown?: true | undefined;
  size: number;
  /** A symbolic link's bytes are its target's name. A hard link's are those of its target. */
  span: Span;
  /** Set while the span is a zip's deflate stream, which is checked whenever it is read. */
  deflated: { crc: number } | null;
  /** A copy of a deflated entry's bytes, from `keepInflated`. */
  inflated?: Span;
}

/** The entries of an archive or folder, in their own order and under their own names. */
export interface Archive {
  format: 'zip' | 'tar' | 'folder';
  entries: Entry[];
  oddities: Oddity[];
  notes: string[];
  /** To release when the archive is closed. */
  stores: ByteStore[];
}

export function modeOf(entry: Entry): Mode {
  if (entry.kind === 'symlink') return '120000';
  return entry.executable ? '100755' : '100644';
}

export function corruptEntry(path: string, cause: string): TareError {
  return new TareError(`the entry ${path} is corrupt (${cause})`);
}

/** All of an entry's bytes. Check `size` against a limit first. */
export function bytesOf(entry: Entry): Buffer {
  const stored = readSpan(entry.inflated ?? entry.span);
  if (!entry.deflated || entry.inflated) return stored;
  let bytes: Buffer;
  try {
    bytes = inflateRawSync(stored, { chunkSize: entry.size + 64, maxOutputLength: entry.size + 1 });
  } catch (error) {
    throw corruptEntry(entry.path, error instanceof RangeError ? 'wrong size' : causeOf(error));
  }
  if (bytes.length !== entry.size) throw corruptEntry(entry.path, 'wrong size');
  if (crc32(bytes) !== entry.deflated.crc) throw corruptEntry(entry.path, 'wrong CRC');
  return bytes;
}

const MAX_KEPT_BYTES = 192 * MIB;
/** Where not all fit, the package is so large that its analysis needs the memory more. */
const MAX_PARTLY_KEPT_BYTES = 32 * MIB;

/** Inflates entries that will be read again and again, as far as memory allows. Other threads share the copies. */
export function keepInflated(entries: readonly Entry[]): void {
  const wanted = entries.filter(({ deflated, inflated, size }) => deflated && !inflated && size <= MAX_KEPT_BYTES);
  const total = wanted.reduce((sum, { size }) => sum + size, 0);
  const limit = total <= MAX_KEPT_BYTES ? total : MAX_PARTLY_KEPT_BYTES;
  let room = limit;
  const kept = wanted.filter(({ size }) => size <= room && (room -= size) >= 0);
  const store = createStore(limit - room);
  for (const entry of kept) {
    const offset = store.size;
    appendBytes(store, bytesOf(entry));
    entry.inflated = { store, offset, length: entry.size };
  }
}

/** An entry's bytes as UTF-8, without a byte-order mark. For parsing, never for deciding equality. */
export function textOf(entry: Entry): string {
  return new TextDecoder().decode(bytesOf(entry));
}

/** An entry's bytes for random access, whatever its size. */
export function contentOf(entry: Entry): Span {
  return entry.inflated ?? (entry.deflated ? spanOfBytes(bytesOf(entry)) : entry.span);
}

export function chunksOfEntry(entry: Entry): Iterable<Buffer> {
  return entry.deflated ? [bytesOf(entry)] : chunksOf(entry.span);
}

export function digestOf(chunks: Iterable<Uint8Array>, algorithm = 'sha256'): string {
  const hash = createHash(algorithm);
  for (const chunk of chunks) hash.update(chunk);
  return hash.digest('hex');
}

export const sha256Of = oncePer((entry: Entry) => digestOf(chunksOfEntry(entry)));

/** The same deflate stream with the same claims about it: if one of the two is sound, both are. */
export function sameStream(a: Entry, b: Entry): boolean {
  return a.size === b.size && a.deflated?.crc === b.deflated?.crc && sameSpans(a.span, b.span);
}

export function sameBytes(a: Entry, b: Entry): boolean {
  if (a.size !== b.size) return false;
  if (sameStream(a, b)) return true;
  if (!a.deflated && !b.deflated) return false;
  // CRCs can be forged to agree, so they only ever prove a difference.
  if (a.deflated && b.deflated && a.deflated.crc !== b.deflated.crc) return false;
  return bytesOf(a).equals(bytesOf(b));
}
