import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32, gzipSync } from 'node:zlib';
import { create } from 'tar';
import { describe, expect, test } from 'vitest';
import {
  appendBytes,
  createStore,
  createStoreBeside,
  wholeOf,
  readBytes,
  spanOfBytes,
} from '../../../../../app/core/archive/byte-store';
import { bytesOf } from '../../../../../app/core/archive/entry';
import { readArchive } from '../../../../../app/core/archive/open';
import { PROJECT_ROOT } from '../../../../../app/platform/paths';
import { npmPackage, paxRecord, tar, tgz, wheel, zip } from '../../../../fixtures/archives';
import { opened, report } from '../../../../fixtures/engine';
import { oracle } from '../../../../fixtures/oracles';
import { folderOf, saved } from '../../../../fixtures/scratch';

const MANIFEST = '{"name":"demo","version":"1.0.0"}';
const PKG_INFO = 'Metadata-Version: 2.1\nName: demo\nVersion: 1.0\n';
const open = (bytes, name = 'archive') => opened(saved(name, bytes));
const paths = async (bytes) => Object.keys((await open(bytes)).files).toSorted();
const kinds = ({ oddities }) => oddities.map(({ kind, path, ambiguous }) => [kind, path, ambiguous]);

const PUBLIC = join(PROJECT_ROOT, '../shared/archives');
test("other readers' public test archives open with the entries that they list", async ({ skip }) => {
  skip(!existsSync(PUBLIC), 'the folder of public archives is absent');
  const rows = [...readFileSync(join(PUBLIC, 'SOURCES.md'), 'utf8').matchAll(/^\|(\w+\/[^|]+)\|\d+\|(\d+)\|/gm)];
  expect(rows.length).toBeGreaterThan(0);
  for (const [, file, count] of rows) {
    const { entries } = await opened(join(PUBLIC, file));
    const regular = [...entries.values()].filter(
      (entry) => entry.kind === 'file' && bytesOf(entry).length === entry.size,
    );
    expect([file, regular.length]).toEqual([file, Number(count)]);
  }
});

describe('content decides the format', () => {
  const files = { 'package.json': MANIFEST, 'a.js': 'a' };
  test.each([
    ['PKG.TGZ', tgz(files, 'package/')],
    ['plain.tgz', tar(files, 'package/')],
    ['pkg (1).zip', tgz(files, 'package/')],
    ['twice.tgz', gzipSync(tgz(files, 'package/'))],
    [
      'members.tgz',
      Buffer.concat([0, 700].map((at) => gzipSync(tar(files, 'package/').subarray(at, at ? undefined : 700)))),
    ],
  ])('%s', async (name, bytes) => {
    expect(await open(bytes, name)).toMatchObject({
      files,
      identity: { ecosystem: 'npm', name: 'demo', version: '1.0.0' },
    });
  });

  test.each(['bz2', 'xz'])("an sdist that Python's %s compressed", async (kind) => {
    const script = `import sys,${kind === 'xz' ? 'lzma' : kind} as c; sys.stdout.buffer.write(c.compress(sys.stdin.buffer.read()))`;
    const content = { 'PKG-INFO': PKG_INFO, 'a.py': 'x = 1\n'.repeat(50_000) };
    const bytes = execFileSync(oracle('python3'), ['-c', script], { input: tar(content, 'demo-1.0/') });
    expect((await open(bytes)).files).toEqual(content);
    await expect(open(bytes.subarray(0, -30))).rejects.toThrow(/truncated/);
  });

  test('an egg and a zipped sdist', async () => {
    const identity = { ecosystem: 'pypi', name: 'demo', version: '1.0' };
    expect(await open(zip({ 'EGG-INFO/PKG-INFO': PKG_INFO, 'a.py': 'a' }))).toMatchObject({
      identity,
      files: { 'a.py': 'a' },
    });
    expect(await open(zip({ 'PKG-INFO': PKG_INFO, 'a.py': 'a' }, 'demo-1.0/'))).toMatchObject({
      identity,
      files: { 'a.py': 'a' },
    });
  });

  test('a folder leaves out .git and its top-level node_modules, and says so', async () => {
    const { files: read, archive } = await opened(
      folderOf({ '.git/HEAD': 'x', 'node_modules/a': 'x', 'lib/node_modules/b': 'b' }),
    );
    expect(read).toEqual({ 'lib/node_modules/b': 'b' });
    expect(archive.notes).toEqual(['Left out of the folder: .git, node_modules.']);
  });
});

describe('shapes that other tools misread', () => {
  test('different roots, one with a space, are no renames', async () => {
    const [before, after] = ['node v18.19/', 'node/'].map((root) =>
      saved('a.tgz', tgz({ 'package.json': MANIFEST, 'a.d.ts': 'a' }, root)),
    );
    expect((await report(before, after)).files).toEqual([]);
  });

  test('"." is a root', async () => {
    expect(await paths(tgz({ 'package.json': MANIFEST, 'lib/a.js': 'a' }, './'))).toEqual(['lib/a.js', 'package.json']);
  });

  test('the same file twice, once behind "./", is one file and no alarm', async () => {
    const snapshot = await open(tgz({ 'package.json': MANIFEST, './dist/a.js': 'a', 'dist/a.js': 'a' }, 'package/'));
    expect(snapshot.files).toEqual({ 'package.json': MANIFEST, 'dist/a.js': 'a' });
    expect(snapshot.oddities).toEqual([]);
  });

  test('folder entries play no part, whatever their order, mode or spelling', async () => {
    const members = [
      { name: 'package/lib/a.js', content: 'a' },
      { name: 'package/lib', type: '5', mode: 0o444 },
      { name: 'package', type: '5' },
      { name: 'package/old/', type: '0' },
      { name: 'package/package.json', content: MANIFEST },
    ];
    expect(await paths(tgz(members))).toEqual(['lib/a.js', 'package.json']);
  });

  test("a hard link in an npm tarball has its target's content and a label", async () => {
    const snapshot = await open(
      tgz({ 'package.json': MANIFEST, a: 'text', b: { type: '1', link: 'package/a' } }, 'package/'),
    );
    expect(snapshot.files.b).toBe('text');
    expect(snapshot.oddities).toMatchObject([{ path: 'b', message: expect.stringContaining('not installed by npm') }]);
  });

  test('long paths by pax, GNU header and ustar prefix', async () => {
    const long = 'd'.repeat(120);
    const members = [
      { name: `${long}/pax` },
      { name: '././@LongLink', type: 'L', content: `${long}/gnu\0` },
      { name: 'cut' },
      { name: 'ustar', prefix: long },
      { name: 'top' },
    ];
    expect(await paths(tar(members))).toEqual([`${long}/gnu`, `${long}/pax`, `${long}/ustar`, 'top']);
  });

  test("an sdist's root goes only when every entry shares it", async () => {
    expect(await paths(tgz({ 'PKG-INFO': PKG_INFO, 'data/a': 'a' }))).toEqual(['PKG-INFO', 'data/a']);
  });

  test('a plain archive keeps a top folder that the other side has too', async () => {
    const { files } = await report(
      saved('a.zip', zip({ 'src/a': 'a' })),
      saved('b.zip', zip({ 'src/a': 'a', b: 'b' })),
    );
    expect(files).toMatchObject([{ status: 'added', newPath: 'b' }]);
  });

  test('only the top-level dist-info names a wheel', async () => {
    const path = wheel('demo', '1.0', { 'demo/_vendor/six-9.dist-info/METADATA': 'Name: six\nVersion: 9\n' });
    expect((await opened(path)).identity).toEqual({ ecosystem: 'pypi', name: 'demo', version: '1.0' });
  });

  test('RECORD never decides that a file is unchanged', async () => {
    const side = (content) =>
      saved(
        'a.whl',
        zip({ 'd-1.dist-info/METADATA': PKG_INFO, 'd-1.dist-info/RECORD': 'a.py,sha256=x,1\n', 'a.py': content }),
      );
    expect((await report(side('1'), side('2'))).files).toMatchObject([{ newPath: 'a.py' }]);
  });

  test('a surplus zip64 field in a local header is harmless', async () => {
    const localExtra = Buffer.concat([Buffer.of(1, 0, 16, 0), Buffer.alloc(16)]);
    expect(await open(zip({ a: { content: 'a', localExtra } }))).toMatchObject({ files: { a: 'a' }, oddities: [] });
  });

  test('odd zip names are judged one by one', async () => {
    const snapshot = await open(zip({ '/': '', '/etc/a': 'a', 'win\\b': 'b', '../c': 'c', 'x%2By': 'd' }));
    expect(snapshot.files).toEqual({ '/etc/a': 'a', 'win/b': 'b', '../c': 'c', 'x%2By': 'd' });
    expect(kinds(snapshot)).toEqual([
      ['absolute', '/etc/a', true],
      ['outside-root', '../c', true],
    ]);
  });

  test('one byte that is not UTF-8 is a change', async () => {
    const side = (byte) =>
      npmPackage('demo', '1.0.0', { 'a.wasm': Buffer.of(0, byte), 'b.txt': Buffer.of(65, byte, 10) });
    expect((await report(side(0xe9), side(0xe8))).files).toMatchObject([{ binary: true }, { added: 1, removed: 1 }]);
  });

  test('the executable bit alone is a change', async () => {
    const side = (executable) => npmPackage('demo', '1.0.0', { run: { content: 'a', executable } });
    expect((await report(side(false), side(true))).files).toMatchObject([
      { oldMode: '100644', newMode: '100755', added: 0 },
    ]);
  });
});

describe('bytes decide', () => {
  test('two files with one CRC and one size still differ', async () => {
    expect(crc32('plumless')).toBe(crc32('buckeroo'));
    expect((await report(saved('a', zip({ a: 'plumless' })), saved('b', zip({ a: 'buckeroo' })))).totals.files).toBe(1);
  });

  test('the same bytes, compressed in other ways, are equal', async () => {
    const content = 'abc'.repeat(500);
    const before = saved('a', zip({ a: { content, level: 0 }, b: { content, method: 0 } }));
    expect((await report(before, saved('b', zip({ a: content, b: content })))).files).toEqual([]);
  });

  test('names that are not UTF-8 stay apart', async () => {
    const named = (byte) => saved('a', tar([{ name: Buffer.of(97, byte), content: 'x' }]));
    expect((await report(named(0xe9), named(0xe8))).files).toMatchObject([{ status: 'renamed' }]);
  });

  test('a store reads across the end of its memory', () => {
    const store = createStore(4);
    for (const part of ['abc', 'def', 'ghi']) appendBytes(store, Buffer.from(part));
    expect(
      [
        [0, 4],
        [2, 5],
        [6, 3],
      ].map(([at, length]) => readBytes(store, at, length).toString()),
    ).toEqual(['abcd', 'cdefg', 'ghi']);
  });

  test('an archive in memory leaves less of it for what is unpacked', () => {
    const room = (store) => createStoreBeside(wholeOf(store)).head.byteLength;
    const [inMemory, onDisk] = [createStore(1000), createStore(0)];
    for (const store of [inMemory, onDisk]) appendBytes(store, Buffer.alloc(1000));
    expect([room(inMemory), room(onDisk)]).toEqual([(128 << 20) - 1000, 128 << 20]);
  });

  test('a large zip entry is read from a spill file', async () => {
    const content = Buffer.alloc(40 << 20, 'large');
    const { entries } = await readArchive(spanOfBytes(zip({ a: { content, level: 1 } })));
    expect(entries[0].deflated).toBeNull();
    expect(bytesOf(entries[0]).equals(content)).toBe(true);
  });
});

describe('odd archives open, marked', () => {
  const two = tar({ a: 'a', b: 'b' });
  test.each([
    [
      'a duplicate',
      zip([
        { name: 'a', content: '1' },
        { name: 'a', content: '2' },
      ]),
      ['duplicate', 'a', true],
      { a: '2', 'a (earlier copy 1)': '1' },
    ],
    ['a file that is a folder too', zip({ a: '1', 'a/b': '2' }), ['clash', 'a', true], { a: '1', 'a/b': '2' }],
    [
      'two names for one entry',
      zip({ a: { content: '1', localName: 'b' } }),
      ['header-mismatch', 'a', true],
      { a: '1' },
    ],
    [
      'bytes around a zip',
      Buffer.concat([Buffer.from('#!/bin/sh\n'), zip({ a: '1' }), Buffer.from('end')]),
      ['extra-data', null, true],
      { a: '1' },
    ],
    [
      'a lone zero block',
      Buffer.concat([two.subarray(0, 1024), Buffer.alloc(512), two.subarray(1024)]),
      ['extra-data', null, true],
      { a: 'a', b: 'b' },
    ],
    ['a second tar', Buffer.concat([two, tar({ c: 'c' })]), ['extra-data', null, false], { a: 'a', b: 'b' }],
    [
      'no end marker, in a whole gzip stream',
      gzipSync(two.subarray(0, -1024)),
      ['no-end-marker', null, false],
      { a: 'a', b: 'b' },
    ],
    [
      'a pax size',
      tar([
        { name: 'p', type: 'x', content: paxRecord('size', 2) },
        { name: 'a', content: 'xy', size: 0 },
      ]),
      ['header-mismatch', 'a', true],
      { a: 'xy' },
    ],
    ['a pipe', tar({ a: '1', b: { type: '6' } }), ['special', 'b', false], { a: '1' }],
    [
      "a file beside npm's root",
      tgz({ 'package/package.json': MANIFEST, loose: '1' }),
      ['outside-root', '../loose', false],
      { 'package.json': MANIFEST, '../loose': '1' },
    ],
  ])('%s', async (_, bytes, oddity, files) => {
    const snapshot = await open(bytes);
    expect(kinds(snapshot)).toEqual([oddity]);
    expect(snapshot.files).toEqual(files);
  });
});

describe("other writers' tars", () => {
  const files = { [`${'folder/'.repeat(20)}naïve.txt`]: 'long', 'a b': 'x'.repeat(513), empty: '' };

  test.each(['USTAR', 'GNU', 'PAX'])("Python's tarfile, in the %s format", async (format) => {
    const script = `import sys,tarfile\nwith tarfile.open(fileobj=sys.stdout.buffer, mode='w|gz', format=tarfile.${format}_FORMAT) as t: t.add('.', 'root')`;
    expect(await open(execFileSync(oracle('python3'), ['-c', script], { cwd: folderOf(files) }))).toMatchObject({
      files,
      oddities: [],
    });
  });

  test("npm's tar", async () => {
    const bytes = await create({ cwd: folderOf(files), prefix: 'root', gzip: true }, ['.']).concat();
    expect(await open(bytes)).toMatchObject({ files, oddities: [] });
  });
});
