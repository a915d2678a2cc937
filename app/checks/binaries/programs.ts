import type { ProgramFormat } from '../../model/binaries';

/** What a program needs from outside. A reader throws a RangeError for a table that leaves the file. */
export interface ProgramLinks {
  libraries: Set<string>;
  imports: Set<string>;
}

/** Tables can point at each other, and at one long name, any number of times. */
const MAX_NAMES = 200_000;
const MAX_NAME_BYTES = 512;

/** Returns a function that reads the NUL-ended name at an offset. */
function nameReader(bytes: Buffer): (offset: number) => string {
  let count = 0;
  return (offset) => {
    if (!(offset >= 0 && offset < bytes.length) || ++count > MAX_NAMES) throw new RangeError('bad table of names');
    const name = bytes.subarray(offset, offset + MAX_NAME_BYTES);
    const end = name.indexOf(0);
    return name.toString('utf8', 0, end < 0 ? undefined : end);
  };
}

/** Reads unsigned numbers in one byte order. A `word` is as wide as the program's addresses. */
function numberReader(bytes: Buffer, littleEndian: boolean, wordBytes: number) {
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

function offsetOfAddress(parts: readonly LoadedPart[], address: number): number {
  const part =
    parts.length <= MAX_PARTS && parts.find((each) => address >= each.address && address < each.address + each.size);
  if (!part) throw new RangeError('bad address');
  return address - part.address + part.offset;
}

const SEGMENT = { load: 1, dynamic: 2 };
const TAG = {
  needed: 1,
  pltSize: 2,
  hash: 4,
  strings: 5,
  symbols: 6,
  rela: 7,
  relaSize: 8,
  rel: 17,
  relSize: 18,
  pltKind: 20,
  plt: 23,
  gnuHash: 0x6ffffef5,
};
const MIPS = 8;

/** Reads what the loader reads. Section headers can be stripped or forged without changing what runs. */
function elfLinks(bytes: Buffer, links: ProgramLinks): void {
  const size = bytes[4] === 2 ? 8 : 4;
  const { u16, u32, word } = numberReader(bytes, bytes[5] === 1, size);
  const segments = Array.from({ length: u16(32 + 3 * size) }, (_, index): LoadedPart & { type: number } => {
    const at = word(24 + size) + index * u16(30 + 3 * size);
    return { type: u32(at), offset: word(at + size), address: word(at + 2 * size), size: word(at + 4 * size) };
  });
  const dynamic = segments.findLast(({ type }) => type === SEGMENT.dynamic);
  if (!dynamic?.size) return;

  const loaded = segments.filter(({ type }) => type === SEGMENT.load);
  const tags = new Map<number, number>();
  const needed: number[] = [];
  for (let at = offsetOfAddress(loaded, dynamic.address); word(at) !== 0; at += 2 * size) {
    if (word(at) === TAG.needed) needed.push(word(at + size));
    else tags.set(word(at), word(at + size));
  }
  const table = (tag: number) => offsetOfAddress(loaded, tags.get(tag) ?? -1);
  const [nameAt, strings, symbols] = [nameReader(bytes), table(TAG.strings), table(TAG.symbols)];
  for (const offset of needed) links.libraries.add(nameAt(strings + offset));

  // No field counts the symbols. The undefined ones are those that a hash table counts or a relocation uses.
  let count = Math.max(...[TAG.hash, TAG.gnuHash].map((tag) => (tags.has(tag) ? u32(table(tag) + 4) : 0)));
  const relocations = [
    [TAG.rela, TAG.relaSize, 3],
    [TAG.rel, TAG.relSize, 2],
    [TAG.plt, TAG.pltSize, tags.get(TAG.pltKind) === TAG.rela ? 3 : 2],
  ] as const;
  // MIPS lays its relocations out differently, and always has the first kind of hash table.
  for (const [start, length, words] of u16(18) === MIPS ? [] : relocations) {
    if (!tags.get(length)) continue;
    for (let at = table(start), end = at + tags.get(length)!; at < end; at += words * size)
      count = Math.max(count, Math.floor(word(at + size) / (size === 8 ? 2 ** 32 : 2 ** 8)) + 1);
  }
  for (let index = 1; index < count; index++) {
    const at = symbols + index * (size === 8 ? 24 : 16);
    if (u32(at) !== 0 && u16(at + (size === 8 ? 6 : 14)) === 0) links.imports.add(nameAt(strings + u32(at)));
  }
}

const SYMBOL_TABLE = 0x2;
/** Plain, weak, re-exported, lazy and upward. */
const LOADS_LIBRARY = new Set([0xc, 0x80000018, 0x8000001f, 0x20, 0x80000023]);
const UNDEFINED_EXTERNAL = 0x01;
const PRIVATE = 0x10;

function addLinks(bytes: Buffer, links: ProgramLinks): void {
  const littleEndian = bytes[0] !== 0xfe;
  const wide = bytes[littleEndian ? 0 : 3] === 0xcf;
  const { u32 } = numberReader(bytes, littleEndian, 4);
  const nameAt = nameReader(bytes);
  let symbolTable: number | undefined;
  for (let left = u32(16), at = wide ? 32 : 28; left > 0; left--, at += u32(at + 4)) {
    if (u32(at + 4) < 8) throw new RangeError('bad load command');
    if (LOADS_LIBRARY.has(u32(at))) links.libraries.add(nameAt(at + u32(at + 8)));
    else if (u32(at) === SYMBOL_TABLE) symbolTable = at;
  }
  if (symbolTable === undefined) return;
  for (let left = u32(symbolTable + 12), at = u32(symbolTable + 8); left > 0; left--, at += wide ? 16 : 12)
    if ((bytes.readUInt8(at + 4) & ~PRIVATE) === UNDEFINED_EXTERNAL)
      links.imports.add(nameAt(u32(symbolTable + 16) + u32(at)));
}

/** For a universal binary, the links of all its architectures together. */
function machOLinks(bytes: Buffer, links: ProgramLinks): void {
  if (bytes[0] !== 0xca) return addLinks(bytes, links);
  for (let index = 0; index < bytes.readUInt32BE(4); index++) {
    const start = bytes.readUInt32BE(16 + index * 20);
    addLinks(bytes.subarray(start, start + bytes.readUInt32BE(20 + index * 20)), links);
  }
}

/** The tables of imports and of delayed imports: their place among the directories, and the fields of a row. */
const TABLES = [
  { directory: 1, rowBytes: 20, name: 12, names: 0, addresses: 16 },
  { directory: 13, rowBytes: 32, name: 4, names: 16, addresses: 12 },
];
const MAX_IMPORTS = 200_000;

/** An import is `library!function`, or `library!#ordinal`. Windows ignores the case of a library's name. */
function peLinks(bytes: Buffer, links: ProgramLinks): void {
  const header = bytes.readUInt32LE(0x3c);
  const optional = header + 24;
  const size = bytes.readUInt16LE(optional) === 0x20b ? 8 : 4;
  const { u16, u32, word } = numberReader(bytes, true, size);
  const directories = optional + (size === 8 ? 112 : 96);
  const sections = Array.from({ length: u16(header + 6) }, (_, index) => {
    const at = optional + u16(header + 20) + index * 40;
    return { address: u32(at + 12), size: u32(at + 16), offset: u32(at + 20) };
  });
  const offsetOf = (address: number) => offsetOfAddress(sections, address);
  const nameAt = nameReader(bytes);
  let count = 0;
  for (const { directory, rowBytes, name, names, addresses } of TABLES) {
    const address = directory < u32(directories - 4) ? u32(directories + directory * 8) : 0;
    if (address === 0) continue;
    for (let row = offsetOf(address); u32(row + name) !== 0; row += rowBytes) {
      const library = nameAt(offsetOf(u32(row + name))).toLowerCase();
      links.libraries.add(library);
      for (let at = offsetOf(u32(row + names) || u32(row + addresses)); word(at) !== 0; at += size) {
        if (++count > MAX_IMPORTS) throw new RangeError('too many imports');
        const byOrdinal = bytes[at + size - 1]! >= 0x80;
        links.imports.add(`${library}!${byOrdinal ? `#${u16(at)}` : nameAt(offsetOf(u32(at)) + 2)}`);
      }
    }
  }
}

const IMPORT_SECTION = 2;
const KIND = { function: 0, table: 1, memory: 2, global: 3, tag: 4 };
/** These two reference types are followed by the type that they refer to. */
const TYPED_REFERENCES = [0x63, 0x64];

/** A module's libraries are the modules that it imports from. The engine's own reader would compile its code. */
function wasmLinks(bytes: Buffer, links: ProgramLinks): void {
  if (bytes.readUInt32LE(4) !== 1) throw new RangeError('not a core module');
  let at = 8;
  const byte = () => bytes.readUInt8(at++);
  const number = () => {
    for (let value = 0, scale = 1; scale < 2 ** 70; scale *= 128) {
      const next = byte();
      value += (next & 0x7f) * scale;
      if (next < 0x80) return value;
    }
    throw new RangeError('bad number');
  };
  const name = () => {
    const length = number();
    at += length;
    return bytes.subarray(at - length, at).toString('utf8', 0, MAX_NAME_BYTES);
  };
  const skipType = () => {
    if (TYPED_REFERENCES.includes(byte())) number();
  };
  const skipLimits = () => {
    const hasMaximum = byte() & 1;
    number();
    if (hasMaximum) number();
  };
  while (at < bytes.length) {
    const [section, length] = [byte(), number()];
    const end = at + length;
    for (let left = section === IMPORT_SECTION ? number() : 0; left > 0; left--) {
      const [module, field, kind] = [name(), name(), byte()];
      links.libraries.add(module);
      links.imports.add(`${module}.${field}`);
      if (kind === KIND.table || kind === KIND.global) skipType();
      if (kind === KIND.global || kind === KIND.tag) byte();
      if (kind === KIND.table || kind === KIND.memory) skipLimits();
      if (kind === KIND.function || kind === KIND.tag) number();
      if (kind > KIND.tag || at > end) throw new RangeError('bad import');
    }
    at = end;
  }
}

const READERS: Record<ProgramFormat, (bytes: Buffer, links: ProgramLinks) => void> = {
  ELF: elfLinks,
  'Mach-O': machOLinks,
  PE: peLinks,
  WebAssembly: wasmLinks,
};

/** Told by the first bytes, never by the name. */
export function programFormatOf(bytes: Buffer): ProgramFormat | null {
  if (bytes.length < 8) return null;
  const magic = bytes.toString('hex', 0, 4);
  if (magic === '7f454c46') return 'ELF';
  if (magic === '0061736d') return 'WebAssembly';
  // A Java class shares the magic of a universal binary, and has its version where that has a small count.
  if (/^(?:c[ef]faedfe|feedfac[ef])$/.test(magic) || (magic === 'cafebabe' && bytes.readUInt32BE(4) < 30))
    return 'Mach-O';
  return magic.startsWith('4d5a') && bytes.subarray(0, 4096).includes(0) ? 'PE' : null;
}

/** Empty for what is no program, and null for a program whose tables cannot be read. */
export function programLinksOf(bytes: Buffer): ProgramLinks | null {
  const format = programFormatOf(bytes);
  const links: ProgramLinks = { libraries: new Set(), imports: new Set() };
  try {
    if (format) READERS[format](bytes, links);
    return links;
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}
