import { type ProgramLinks, nameReader, numberReader, offsetOfAddress } from './links';

/** The tables of imports and of delayed imports: their place among the directories, and the fields of a row. */
const TABLES = [
  { directory: 1, rowBytes: 20, name: 12, names: 0, addresses: 16 },
  { directory: 13, rowBytes: 32, name: 4, names: 16, addresses: 12 },
];
const MAX_IMPORTS = 200_000;

/** An import is `library!function`, or `library!#ordinal`. Windows ignores the case of a library's name. */
export function peLinks(bytes: Buffer): ProgramLinks {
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
  const links: ProgramLinks = { libraries: new Set(), imports: new Set() };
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
  return links;
}
