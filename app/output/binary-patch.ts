import { type Entry, chunksOfEntry, digestOf } from '../core/archive/entry';
import { through } from '../core/archive/through';
import { createDeflate } from '../platform/system/zlib';

const BASE85 = Buffer.from('0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~');
const LINE_BYTES = 52;

/** git's name for a file's content; zeros for a missing side. */
export function blobId(entry: Entry | null): string {
  function* blob({ size }: Entry) {
    yield Buffer.from(`blob ${size}\0`);
    yield* chunksOfEntry(entry!);
  }
  return entry ? digestOf(blob(entry), 'sha1') : '0'.repeat(40);
}

/** Each line is a letter for its count of bytes, A to Z and then a to z, and those bytes in base 85. */
function encodeLines(bytes: Buffer): string {
  const text = Buffer.allocUnsafe(Math.ceil(bytes.length / LINE_BYTES) * 67);
  let used = 0;
  for (let start = 0; start < bytes.length; start += LINE_BYTES) {
    const count = Math.min(LINE_BYTES, bytes.length - start);
    text[used++] = BASE85[9 + count]!;
    for (let at = start; at < start + count; at += 4, used += 5) {
      let value = 0;
      for (let i = 0; i < 4; i++) value = value * 256 + (bytes[at + i] ?? 0);
      for (let i = 4; i >= 0; i--, value = Math.floor(value / 85)) text[used + i] = BASE85[value % 85]!;
    }
    text[used++] = 0x0a;
  }
  return text.toString('latin1', 0, used);
}

/** The new content of a binary file, as a literal hunk of a git patch. */
export async function* binaryLiteral(entry: Entry | null): AsyncGenerator<string> {
  yield `GIT binary patch\nliteral ${entry?.size ?? 0}\n`;
  let pending = Buffer.alloc(0);
  for await (const chunk of through(entry ? chunksOfEntry(entry) : [], createDeflate({ level: 1 }))) {
    pending = Buffer.concat([pending, chunk]);
    const whole = pending.length - (pending.length % LINE_BYTES);
    yield encodeLines(pending.subarray(0, whole));
    pending = pending.subarray(whole);
  }
  yield `${encodeLines(pending)}\n`;
}
