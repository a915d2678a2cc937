import { expect, test } from 'vitest';
import { npmPackage } from '../../../fixtures/archives';
import { report } from '../../../fixtures/engine';

const summary = async (from, to, before, after, manifest = {}) =>
  (await report(npmPackage('demo', from, before), npmPackage('demo', to, after, manifest))).summary;
const code = (name, value) => ({ 'index.js': `exports.${name} = function () {\n  return ${value};\n};\n` });

test('the opening says the kind of release, what runs, what breaks and what was found', async () => {
  expect(await summary('1.2.3', '1.2.4', code('a', 1), code('a', 2))).toEqual([
    'Patch release. 2 lines of running code change in index.js, touching a.',
    'No breaking change found; no findings.',
  ]);
  const [first, second] = await summary('1.2.3', '2.0.0', code('a', 1), code('b', 1), {
    scripts: { postinstall: 'x' },
  });
  expect([first.split('.')[0], second]).toEqual(['Major release', '1 breaking change; 1 high finding.']);
});

test.each([
  ['0.2.0', '0.3.0', 'Major release before 1.0.'],
  ['0.0.1', '0.0.2', 'Major release before 1.0.'],
  ['1.2.3', '1.3.0-rc.1', 'Prerelease.'],
  ['1.10.0', '1.9.0', 'Downgrade.'],
  ['1.2.3', '1.2.3', 'Same version, with other contents.'],
])('%s → %s', async (from, to, kind) => {
  const side = (text) => ({ ...code('a', 1), 'README.md': text });
  expect((await summary(from, to, side('a\n'), side('b\n')))[0]).toBe(`${kind} No running code is left to read.`);
});

test('a changed binary is never nothing to read', async () => {
  const side = (version) => ({ ...code('a', 1), 'a.node': `\0\0OpenSSL ${version} 1 Jan 2025\0` });
  expect((await summary('1.0.0', '1.0.1', side('3.4.0'), side('3.4.1')))[0]).toBe(
    'Patch release. 1 binary is new or changed (OpenSSL 3.4.0 → 3.4.1).',
  );
});

test('a name is said once, however many functions have it', async () => {
  const side = (value) => ({
    'index.js': `exports.a = require('./b');\n${`function isGlob() {\n  return ${value};\n}\n`.repeat(2)}`,
    'b.js': `function isGlob(text) {\n  return text.length + ${value * 7};\n}\n`,
  });
  expect((await summary('1.0.0', '1.0.1', side(1), side(2)))[0]).toMatch(/, touching isGlob\.$/);
});
