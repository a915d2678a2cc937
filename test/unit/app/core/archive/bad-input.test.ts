import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { tar, tarHeader, tgz, zip } from '../../../../fixtures/archives';
import { report } from '../../../../fixtures/engine';
import { saved } from '../../../../fixtures/scratch';

const FILES = { a: 'line\n'.repeat(300), b: 'b' };
const flipped = (bytes, at) =>
  bytes.map((byte, index) => (index === (at + bytes.length) % bytes.length ? byte ^ 1 : byte));

function zipClaiming(entries) {
  const end64 = Buffer.concat([Buffer.from('PK\x06\x06'), Buffer.alloc(52)]);
  end64.writeUInt32LE(entries, 32);
  return Buffer.concat([end64, Buffer.from('PK\x06\x07'), Buffer.alloc(16), zip({})]);
}

test.each([
  ['an empty file', Buffer.alloc(0), 'it is empty'],
  ['an error page', '\ufeff\n<!DOCTYPE html><title>404</title>', 'HTML'],
  ['a compressed error page', gzipSync('<html>'.repeat(200)), 'HTML'],
  ['plain text', 'hello', 'not a zip or tar archive'],
  ['a cut tarball', tgz(FILES).subarray(0, -20), 'truncated'],
  ['a tar cut in a file', tar(FILES).subarray(0, 900), 'truncated at the entry a'],
  ['a tar cut in a header', tar(FILES).subarray(0, 2100), 'truncated'],
  ['a tar cut in its padding', tar(FILES).subarray(0, 2040), 'truncated'],
  ['a cut zip', zip(FILES).subarray(0, -30), 'truncated zip'],
  ['a wrong gzip CRC', flipped(tgz(FILES), -6), 'corrupt'],
  ['a damaged tar header', flipped(tar(FILES), 2050), 'wrong checksum'],
  ['a wrong CRC', zip({ a: { content: 'a', crc: 1 } }), 'the entry a is corrupt (wrong CRC)'],
  ['a wrong CRC, stored', zip({ a: { content: 'a', crc: 1, method: 0 } }), 'wrong CRC'],
  ['an entry larger than it says', zip({ a: { content: 'a'.repeat(9999), size: 5 } }), 'wrong size'],
  ['an encrypted zip', zip({ a: { content: 'a', flags: 1 } }), 'encrypted'],
  ['LZMA in a zip', zip({ a: { content: 'a', method: 14 } }), 'LZMA'],
  ['a tar past the size limit', gzipSync(tarHeader({ name: 'a', size: 17 * 2 ** 30 })), 'limit of 16 GB'],
  [
    'a zip past the size limit',
    zip([1, 2, 3, 4, 5].map((n) => ({ name: `f${n}`, content: 'a', size: 4e9 }))),
    'limit of 16 GB',
  ],
  ['a zip past the entry limit', zipClaiming(1_000_001), 'limit of 1,000,000 entries'],
  ['folders past the depth limit', tar({ [`${'a/'.repeat(300)}f`]: 'a' }), 'limit of 256'],
  ['compression past the nesting limit', [1, 2, 3, 4].reduce((bytes) => gzipSync(bytes), tgz(FILES)), 'limit of 4'],
])('%s is refused by name, on either side or both', async (_, bytes, cause) => {
  const [good, bad] = [saved('good.zip', zip(FILES)), saved('bad.whl', bytes)];
  for (const [before, after] of [
    [good, bad],
    [bad, good],
    [bad, bad],
  ]) {
    const { message } = await report(before, after).catch((error) => error);
    expect(message).toMatch(/^bad\.whl: /);
    expect(message).toContain(cause);
  }
});
