import { isUtf8 } from 'node:buffer';

/** Lone surrogates, which no UTF-8 name can hold, stand for raw bytes. */
const RAW_BYTES = 0xdc00;

/** An entry's name as a string from which its exact bytes can be had again. */
export function decodeName(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return Array.from(bytes, (byte) => String.fromCharCode(byte < 0x80 ? byte : RAW_BYTES + byte)).join('');
}

export function encodeName(name: string): Buffer {
  const parts = name.split(/(\p{Cs})/u);
  return Buffer.concat(parts.map((part, i) => (i % 2 ? Buffer.of(part.charCodeAt(0) - RAW_BYTES) : Buffer.from(part))));
}

/** Drops `.` components and doubled slashes. A leading slash and `..` stay, to be reported. */
export function tidyPath(path: string): string {
  if (!/(?:^|\/)\.(?:\/|$)|\/\//.test(path)) return path;
  const parts = path.split('/').filter((part) => part !== '' && part !== '.');
  return (path.startsWith('/') ? '/' : '') + parts.join('/');
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}
