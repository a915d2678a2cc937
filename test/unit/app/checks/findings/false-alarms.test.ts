// Each case has the shape of an ordinary release.
import { expect, test } from 'vitest';
import { npmPackage, sdist } from '../../../../fixtures/archives';
import { findingsBetween, foundBetween } from '../../../../fixtures/findings';
import { scratchFolder } from '../../../../fixtures/scratch';

const npm = (version, files, manifest) =>
  npmPackage('demo', version, typeof files === 'string' ? { 'index.js': files } : files, manifest);
const upgrade = (before, after) => [npm('1.0.0', before), npm('1.0.1', after)];

test.each([
  [
    'a bundler inlines a variable',
    'exports.a = (text) => {\n  const code = atob(text);\n  return new Function(code);\n};\n',
    'exports.a = (text) => {\n  return new Function(atob(text));\n};\n',
  ],
  ['a label gains a zero-width space', "exports.a = 'ab';\n", "exports.a = 'a\u200bb';\n"],
  ['a minified folder gains a file', {}, { 'min/vs/a.js': 'var a=f(1);'.repeat(400) }],
  ['a generator aligns a bracket', {}, { 'a.hpp': `void a()\n${' '.repeat(160)}{\n}\n` }],
  ['a constant names an XML namespace', '', "exports.SVG = 'http://vocabulary.invalid/2000/svg';\n"],
  [
    'a call moves to another file',
    { 'index.js': "require('child_process').exec('a');\n" },
    { 'index.js': "require('./a');\n", 'a.js': "require('child_process').exec('a');\n" },
  ],
])('%s', async (_, before, after) => expect(await foundBetween(...upgrade(before, after))).toEqual([]));

test('a newly added package is described, and not held against an old version', async () => {
  const code = 'exports.a = (code) => new Function(code);\nexports.b = (url) => fetch(url);\n';
  const { findings } = await findingsBetween(scratchFolder(), npm('1.0.0', code));
  expect(findings).toMatchObject([
    { level: 'low', message: 'This package can run data as code (Function) and use the network (fetch).' },
  ]);
});

test("a newly added package's hook is still high", async () => {
  const added = npm('1.0.0', '', { scripts: { install: 'echo hello' } });
  expect(await foundBetween(scratchFolder(), added)).toEqual(['high install-script package.json:5']);
});

test('one cause gives one finding, with all of its places', async () => {
  const code = "require('child_process').exec('echo');\n";
  const after = { 'index.js': `${code}require('./a');\n`, 'a.js': code };
  const { findings } = await findingsBetween(...upgrade('', after));
  expect(findings).toHaveLength(1);
  expect(findings[0].places.map(({ path }) => path).toSorted()).toEqual(['a.js', 'index.js']);
  expect(findings[0].advice).toContain('check which one it is');
});

test('of a library that setup.py imports for its version, only the top level runs at install', async () => {
  const library = `import os\n${'a = 1\n'.repeat(4000)}`;
  const release = (version, code) => sdist('demo', version, { 'setup.py': 'import demo\n', 'demo.py': library + code });
  expect(await foundBetween(release('1.0', ''), release('1.1', 'def a():\n    exec(a)\n'))).toEqual([
    'medium evaluates-code demo.py:4003',
  ]);
  expect(await foundBetween(release('1.0', ''), release('1.1', 'exec(a)\n'))).toEqual([
    'high evaluates-code demo.py:4002',
  ]);
});
