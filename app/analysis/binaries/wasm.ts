import type { ProgramLinks } from './links';

const IMPORT_SECTION = 2;
const KIND = { function: 0, table: 1, memory: 2, global: 3, tag: 4 };
/** These two reference types are followed by the type that they refer to. */
const TYPED_REFERENCES = [0x63, 0x64];
const MAX_NAME_BYTES = 512;

/** A module's libraries are the modules that it imports from. The engine's own reader would compile its code. */
export function wasmLinks(bytes: Buffer): ProgramLinks {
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
  const links: ProgramLinks = { libraries: new Set(), imports: new Set() };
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
  return links;
}
