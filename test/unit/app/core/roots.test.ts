import { expect, test } from 'vitest';
import { npmPackage } from '../../../fixtures/archives';
import { report } from '../../../fixtures/engine';
import { folderOf } from '../../../fixtures/scratch';

const changes = ({ files }) => files.map(({ status, oldPath, newPath }) => `${status} ${newPath ?? oldPath}`);

test('a folder that holds only an unpacked tarball is read from inside it', async () => {
  const manifest = `${JSON.stringify({ name: 'demo', version: '1.0.0' }, null, 2)}\n`;
  const unpacked = folderOf({ 'package/package.json': manifest, 'package/a.js': 'one\n', 'package/b.js': 'two\n' });
  const packed = npmPackage('demo', '1.0.0', { 'a.js': 'one\n', 'b.js': 'three\n' });
  expect(changes(await report(unpacked, packed))).toEqual(['changed b.js']);
  expect(changes(await report(packed, unpacked))).toEqual(['changed b.js']);
});

test('two folders that hold only the same folder keep its name', async () => {
  const [before, after] = ['1\n', '2\n'].map((text) => folderOf({ 'src/a.js': text }));
  expect(changes(await report(before, after))).toEqual(['changed src/a.js']);
});
