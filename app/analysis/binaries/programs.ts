import type { ProgramFormat } from '../../model/binaries';
import { elfLinks } from './elf';
import type { ProgramLinks } from './links';
import { machOLinks } from './mach-o';
import { peLinks } from './pe';
import { wasmLinks } from './wasm';

const READERS: Record<ProgramFormat, (bytes: Buffer) => ProgramLinks> = {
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
  try {
    return format ? READERS[format](bytes) : { libraries: new Set(), imports: new Set() };
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}
