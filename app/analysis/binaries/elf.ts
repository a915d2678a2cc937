import { type LoadedPart, type ProgramLinks, nameReader, numberReader, offsetOfAddress } from './links';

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
export function elfLinks(bytes: Buffer): ProgramLinks {
  const size = bytes[4] === 2 ? 8 : 4;
  const { u16, u32, word } = numberReader(bytes, bytes[5] === 1, size);
  const links: ProgramLinks = { libraries: new Set(), imports: new Set() };
  const segments = Array.from({ length: u16(32 + 3 * size) }, (_, index): LoadedPart & { type: number } => {
    const at = word(24 + size) + index * u16(30 + 3 * size);
    return { type: u32(at), offset: word(at + size), address: word(at + 2 * size), size: word(at + 4 * size) };
  });
  const dynamic = segments.findLast(({ type }) => type === SEGMENT.dynamic);
  if (!dynamic?.size) return links;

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
  return links;
}
