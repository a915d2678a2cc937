import { TareError } from '../../model/errors';
import { type Span, readSpan } from './byte-store';

const END_RECORD = Buffer.from('PK\x05\x06', 'latin1');
const END_RECORD_BYTES = 22;
const ZIP64_LOCATOR_BYTES = 20;
const ZIP64_LOCATOR = 0x07064b50;
/** The end record and the longest comment. */
const SEARCHED_BYTES = END_RECORD_BYTES + 0xffff;

/** The part of `file` that is a zip, as Python finds it: bytes may stand before it and after it. Null if none is. */
export function findZip(file: Span): Span | null {
  const tailStart = Math.max(0, file.length - SEARCHED_BYTES - ZIP64_LOCATOR_BYTES);
  const tail = readSpan(file, tailStart);
  const at = tail.length < END_RECORD_BYTES ? -1 : tail.lastIndexOf(END_RECORD, tail.length - END_RECORD_BYTES);
  if (at < 0) return null;
  const end = tailStart + at + END_RECORD_BYTES + tail.readUInt16LE(at + 20);
  if (end > file.length) throw new TareError('it is truncated');
  const isZip64 = at >= ZIP64_LOCATOR_BYTES && tail.readUInt32LE(at - ZIP64_LOCATOR_BYTES) === ZIP64_LOCATOR;
  const start = isZip64 ? 0 : tailStart + at - tail.readUInt32LE(at + 12) - tail.readUInt32LE(at + 16);
  if (start < 0) throw new TareError('it is corrupt (a part of the zip is missing)');
  return { store: file.store, offset: file.offset + start, length: end - start };
}
