import { TareError } from '../../model/errors';
import { decodeName } from './names';

export const BLOCK = 512;
const CHECKSUM = { start: 148, end: 156 };
const SPACE = 0x20;

export interface TarHeader {
  type: string;
  path: string;
  /** Raw, since a symbolic link's target is its content. */
  link: Buffer;
  mode: number;
  size: number;
}

/** What a pax or GNU header says about the entry after it. */
export type Overrides = Partial<Pick<TarHeader, 'path' | 'link' | 'size'>> & { sparse?: true };

export function untilNul(bytes: Buffer, start = 0, limit = bytes.length): Buffer {
  let end = start;
  while (end < limit && bytes[end] !== 0) end++;
  return bytes.subarray(start, end);
}

/** Octal digits, or big-endian binary after a first byte of 0x80. NaN for anything else. */
function numberAt(block: Buffer, start: number, end: number): number {
  if (block[start] === 0x80) return block.subarray(start + 1, end).reduce((value, byte) => value * 256 + byte, 0);
  let at = start;
  while (at < end && block[at] === SPACE) at++;
  let value = 0;
  for (; at < end && block[at] !== 0 && block[at] !== SPACE; at++) {
    const digit = block[at]! - 0x30;
    if (digit < 0 || digit > 7) return NaN;
    value = value * 8 + digit;
  }
  return value;
}

export function hasValidChecksum(block: Buffer): boolean {
  if (block.length < BLOCK) return false;
  let sum = 0;
  let highBytes = 0;
  for (let at = 0; at < BLOCK; at++) {
    const byte = at >= CHECKSUM.start && at < CHECKSUM.end ? SPACE : block[at]!;
    sum += byte;
    highBytes += byte >> 7;
  }
  const stated = numberAt(block, CHECKSUM.start, CHECKSUM.end);
  // Some old tools summed signed bytes.
  return stated === sum || stated === sum - 256 * highBytes;
}

export function parseHeader(block: Buffer): TarHeader {
  const name = decodeName(untilNul(block, 0, 100));
  // GNU's format, whose magic ends in a space, keeps times where ustar has the prefix.
  const hasPrefix = block[345] !== 0 && block.toString('latin1', 257, 263) === 'ustar\0';
  return {
    type: String.fromCharCode(block[156] || 0x30),
    path: hasPrefix ? `${decodeName(untilNul(block, 345, 500))}/${name}` : name,
    link: untilNul(block, 157, 257),
    mode: numberAt(block, 100, 108),
    size: numberAt(block, 124, 136),
  };
}

/** Each record is `LENGTH KEY=VALUE\n`, where the length counts the whole record. */
export function parsePax(body: Buffer): Overrides {
  const overrides: Overrides = {};
  for (let at = 0; at < body.length && body[at] !== 0;) {
    const space = body.indexOf(SPACE, at);
    const equals = body.indexOf('=', at);
    const end = at + Number(body.toString('latin1', at, space));
    if (!(space > at && equals > space && end > equals && body[end - 1] === 0x0a)) {
      throw new TareError('it is corrupt (a pax header is malformed)');
    }
    const key = body.toString('latin1', space + 1, equals);
    const value = body.subarray(equals + 1, end - 1);
    if (key === 'path') overrides.path = decodeName(value);
    else if (key === 'linkpath') overrides.link = value;
    else if (key === 'size') overrides.size = /^\d+$/.test(value.toString()) ? Number(value.toString()) : NaN;
    else if (key.startsWith('GNU.sparse.')) overrides.sparse = true;
    at = end;
  }
  return overrides;
}
