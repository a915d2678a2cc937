import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { npmPackage, zip } from '../../../fixtures/archives';
import { tare } from '../../../fixtures/cli';
import { saved } from '../../../fixtures/scratch';

const before = npmPackage('demo', '1.0.0', {
  'a.js': 'one\n',
  'a.js.map': '1',
  'lib/b.js': 'b\n',
  run: 'x',
  'c.bin': '\0a',
});
const after = npmPackage('demo', '1.1.0', {
  'a.js': 'two\n',
  'a.js.map': '2',
  'lib/\x1b[2J.js': 'c\n',
  run: { content: 'x', executable: true },
  'c.bin': '\0b',
});

test('--stat is the default, and spells out control characters', async () => {
  expect(await tare(['diff', before, after])).toMatchObject({
    code: 0,
    stderr: '',
    stdout: `demo 1.0.0 → 1.1.0
7 files changed, 4 lines added, 4 lines removed

a.js +1 -1
a.js.map +1 -1
c.bin +0 -0 (binary)
lib/<U+001B>[2J.js +1 -0
lib/b.js +0 -1
package.json +1 -1
run +0 -0 (now executable)
`,
  });
});

test('--json has the fields of the report', async () => {
  const report = JSON.parse((await tare(['diff', before, after, '--json'])).stdout);
  const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
  expect(report).toMatchObject({
    schema: 1,
    old: { ecosystem: 'npm', name: 'demo', version: '1.0.0', sha256: sha256(readFileSync(before)) },
    totals: { files: 7, added: 4, removed: 4 },
  });
  expect(report.files[4]).toMatchObject({
    status: 'removed',
    oldPath: 'lib/b.js',
    newPath: null,
    oldKind: 'file',
    newMode: null,
    oldSha256: sha256('b\n'),
  });
});

test('--patch holds binary files only with --binary', async () => {
  expect((await tare(['diff', before, after, '--patch'])).stdout).toContain(
    'Binary files a/c.bin and b/c.bin differ\n',
  );
  expect((await tare(['diff', before, after, '--patch', '--binary'])).stdout).toContain(
    'GIT binary patch\nliteral 2\n',
  );
});

test.each([
  [['a.js'], ['a.js']],
  [['./lib/'], ['lib/\x1b[2J.js', 'lib/b.js']],
  [['*.js'], ['a.js', 'lib/\x1b[2J.js', 'lib/b.js']],
  [
    ['lib/b.*', 'run'],
    ['lib/b.js', 'run'],
  ],
])('the filter %j', async (filters, expected) => {
  const { files } = JSON.parse((await tare(['diff', before, after, '--json', '--', ...filters])).stdout);
  expect(files.map((file) => file.newPath ?? file.oldPath)).toEqual(expected);
});

test('--exit-code tells a difference from none', async () => {
  expect((await tare(['diff', before, after, '--exit-code'])).code).toBe(1);
  expect(await tare(['diff', before, before, '--exit-code'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('identical'),
  });
});

test.each([
  [[before, saved('page.whl', '<html>')], /page\.whl: it is an HTML/],
  [[before, './missing.tgz'], /missing\.tgz: no such file/],
  [[before], /missing required argument/],
  [[before, after, '--json', '--patch'], /cannot be used with/],
])('an error exits with 2 and prints no result: %#', async (args, message) => {
  expect(await tare(['diff', ...args])).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
});

test.each(['--patch', '--json'])('%s names the side whose changed entry is corrupt', async (format) => {
  const sides = [
    saved('a.whl', zip({ 'm.py': 'a = 1\n' })),
    saved('b.whl', zip({ 'm.py': { content: 'a = 2\n'.repeat(99), crc: 1 } })),
  ];
  expect(await tare(['diff', ...sides, format])).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(/b\.whl: the entry m\.py is corrupt/),
  });
});

test.each(['--stat', '--patch', '--json'])(
  '%s prints nothing of wheels whose unchanged entry is corrupt',
  async (format) => {
    const wheel = (line) => saved('a.whl', zip({ a: line.repeat(200_000), z: { content: 'z'.repeat(3e7), crc: 1 } }));
    expect(await tare(['diff', wheel('old\n'), wheel('new\n'), format])).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(/a\.whl: the entry z is corrupt/),
    });
  },
);
