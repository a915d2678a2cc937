/** What a program needs from outside. A reader throws a RangeError for a table that leaves the file. */
export interface ProgramLinks {
  libraries: Set<string>;
  imports: Set<string>;
}

/** Tables can point at each other, and at one long name, any number of times. */
const MAX_NAMES = 200_000;
const MAX_NAME_BYTES = 512;

/** Returns a function that reads the NUL-ended name at an offset. */
export function nameReader(bytes: Buffer): (offset: number) => string {
  let count = 0;
  return (offset) => {
    if (!(offset >= 0 && offset < bytes.length) || ++count > MAX_NAMES) throw new RangeError('bad table of names');
    const name = bytes.subarray(offset, offset + MAX_NAME_BYTES);
    const end = name.indexOf(0);
    return name.toString('utf8', 0, end < 0 ? undefined : end);
  };
}

/** Reads unsigned numbers in one byte order. A `word` is as wide as the program's addresses. */
export function numberReader(bytes: Buffer, littleEndian: boolean, wordBytes: number) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const u16 = (at: number) => view.getUint16(at, littleEndian);
  const u32 = (at: number) => view.getUint32(at, littleEndian);
  const [low, high] = littleEndian ? [0, 4] : [4, 0];
  const word = wordBytes === 4 ? u32 : (at: number) => u32(at + low) + u32(at + high) * 2 ** 32;
  return { u16, u32, word };
}

/** A part of the file, and the address at which it is loaded. */
export interface LoadedPart {
  address: number;
  offset: number;
  size: number;
}

/** Real programs have a few dozen, and each look-up goes through them all. */
const MAX_PARTS = 256;

export function offsetOfAddress(parts: readonly LoadedPart[], address: number): number {
  const part =
    parts.length <= MAX_PARTS && parts.find((each) => address >= each.address && address < each.address + each.size);
  if (!part) throw new RangeError('bad address');
  return address - part.address + part.offset;
}
