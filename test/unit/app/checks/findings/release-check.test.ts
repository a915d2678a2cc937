import { generateKeyPairSync } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { npmPackage, wheel } from '../../../../fixtures/archives';
import { tare } from '../../../../fixtures/cli';
import { crate, gem, goModule } from '../../../../fixtures/ecosystems';
import { findingsBetween, foundBetween } from '../../../../fixtures/findings';

const KEY = generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey.export({ type: 'pkcs1', format: 'pem' });
const TOKEN = ['ghp', 'k7Qw'.repeat(9)].join('_');

const npm = (version, { manifest = {}, ...files }) =>
  npmPackage('demo', version, { 'index.js': 'exports.a = 1;\n', ...files }, manifest);
const whl = (version, files) => wheel('demo', version, { 'demo/__init__.py': 'a = 1\n', ...files });
const rust = (version, files) => crate(version, { 'src/lib.rs': 'pub fn a() {}\n', ...files });
const ruby = (version, files) => gem(version, { 'lib/demo.rb': 'A = 1\n', ...files });
const go = (version, files) => goModule(`v${version}`, { 'demo.go': 'package demo\n', ...files });
const release = (build, gained, before = {}) => [build('1.0.0', before), build('1.0.1', { ...before, ...gained })];

describe('a mistake in packing is found', () => {
  test.each([
    ['a .env', npm, { '.env': 'DB_PASSWORD=k7Qw9z\n' }, 'high credential-file .env:null'],
    ['a private key', whl, { 'demo/server.pem': KEY }, 'high secret demo/server.pem:1'],
    ['a token in code', ruby, { 'lib/demo.rb': `A = 1\nB = '${TOKEN}'\n` }, 'high secret lib/demo.rb:2'],
    ['a key for tests', npm, { 'test/server.pem': KEY }, 'low secret test/server.pem:1'],
    ['node_modules', npm, { 'node_modules/a/a.txt': '' }, 'medium stray-file node_modules/a/a.txt:null'],
    ["git's data", rust, { '.git/HEAD': 'ref\n' }, 'medium stray-file .git/HEAD:null'],
    ["an editor's file", go, { '.idea/a.xml': '' }, 'low stray-file .idea/a.xml:null'],
    ['an export', npm, { manifest: { exports: './gone.js' } }, 'medium missing-entry package.json:4'],
    ['a bin', npm, { manifest: { bin: { demo: 'gone.js' } } }, 'medium missing-entry package.json:4'],
    ['a required file', npm, { 'index.js': "require('./gone');\n" }, 'medium missing-import index.js:1'],
    [
      'a Python module',
      whl,
      { 'demo/__init__.py': 'from .gone import a\n' },
      'medium missing-import demo/__init__.py:1',
    ],
    [
      'a declaration file',
      npm,
      { 'index.d.ts': "export * from './gone';\nimport './a.css';\n", 'stray.d.ts': "export * from './lost';\n" },
      'medium missing-import index.d.ts:1',
    ],
    ['a Rust module', rust, { 'src/lib.rs': 'mod gone;\n' }, 'medium missing-import src/lib.rs:1'],
    ['a Ruby file', ruby, { 'lib/demo.rb': "require_relative 'gone'\n" }, 'medium missing-import lib/demo.rb:1'],
    ['a package of npm', npm, { 'index.js': "require('other');\n" }, 'medium undeclared-import index.js:1'],
    [
      'a module of Go',
      go,
      { 'demo.go': 'package demo\n\nimport "code.example/other"\n' },
      'medium undeclared-import demo.go:3',
    ],
    ['a jump in size', npm, { 'a.txt': 'word\n'.repeat(300_000) }, 'medium size-jump a.txt:null'],
  ])('%s', async (_, build, gained, finding) => {
    expect(await foundBetween(...release(build, gained))).toEqual([finding]);
    expect(await foundBetween(...release(build, {}, gained))).toEqual([]);
  });

  test('a file that is gone, though an unchanged one imports it', async () => {
    const index = { 'index.js': "require('./part');\n" };
    expect(await foundBetween(npm('1.0.0', { ...index, 'part.js': '' }), npm('1.0.1', index))).toEqual([
      'medium missing-import index.js:1',
    ]);
  });
});

describe('a sound release stays quiet', () => {
  test.each([
    ['an example of settings', { '.env.example': 'DB_PASSWORD=secret\n' }],
    ['an .npmrc that names a variable', { '.npmrc': '_authToken=${TOKEN}\n' }],
    ['a placeholder', { 'README.md': `ghp_${'x'.repeat(36)}\n` }],
    ['an import that may fail', { 'index.js': "try {\n  require('other');\n} catch {}\n" }],
    ['a peer', { 'index.js': "require('other/a');\n", manifest: { peerDependencies: { other: '1' } } }],
    ['an import in a comment', { 'index.js': "/*\nrequire('./gone');\n*/\n" }],
  ])('%s', async (_, gained) => expect(await foundBetween(...release(npm, gained))).toEqual([]));
});

test('no finding shows a secret', async () => {
  const files = { '.env': 'DB_PASSWORD=k7Qw9z\n', 'a.js': `exports.a = '${TOKEN}';\n`, 'server.pem': KEY };
  const { findings } = await findingsBetween(...release(npm, files));
  expect(findings).toHaveLength(3);
  expect(JSON.stringify(findings)).not.toMatch(/k7Qw|MII/);
});

test('--fail-on stops a build with a .env, a key and a missing export', async () => {
  const sides = release(npm, { '.env': 'A=1\n', 'server.pem': KEY, manifest: { exports: './gone.js' } });
  const { code, stdout } = await tare(['diff', ...sides, '--json', '--fail-on', 'low']);
  expect(code).toBe(1);
  const rules = JSON.parse(stdout).findings.map(({ rule }) => rule);
  expect(rules.toSorted()).toEqual(['credential-file', 'missing-entry', 'secret']);
});
