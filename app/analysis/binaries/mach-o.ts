import { type ProgramLinks, nameReader, numberReader } from './links';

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
export function machOLinks(bytes: Buffer): ProgramLinks {
  const links: ProgramLinks = { libraries: new Set(), imports: new Set() };
  if (bytes[0] !== 0xca) addLinks(bytes, links);
  else
    for (let index = 0; index < bytes.readUInt32BE(4); index++) {
      const start = bytes.readUInt32BE(16 + index * 20);
      addLinks(bytes.subarray(start, start + bytes.readUInt32BE(20 + index * 20)), links);
    }
  return links;
}
