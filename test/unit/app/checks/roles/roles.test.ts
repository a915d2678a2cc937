import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { npmPackage, wheel } from '../../../../fixtures/archives';
import { NODE, tare } from '../../../../fixtures/cli';
import { crate, gem, goModule, jar } from '../../../../fixtures/ecosystems';
import { report } from '../../../../fixtures/engine';
import { folded, numbersOf } from '../../../../fixtures/folds';
import { folderOf } from '../../../../fixtures/scratch';

const npm = (manifest) => (version, files) => npmPackage('demo', version, files, manifest);
const pypi = (version, files) => wheel('demo', version, files);
const go = (version, files) => goModule(`v${version}`, files);

/** Takes `{ path: [role, text] }`, adds all of them to an empty package, and expects those roles. */
async function expectRoles(pack, expected) {
  const files = Object.fromEntries(
    Object.entries(expected).map(([path, [, text]]) => [path, text ?? `${path.replace(/\W/g, '_')}\n`]),
  );
  const result = await report(pack('1.0.0', {}), pack('1.0.1', files));
  const added = result.files.filter(({ newPath }) => newPath in files);
  expect(Object.fromEntries(added.map(({ newPath, role }) => [newPath, role]))).toEqual(
    Object.fromEntries(Object.entries(expected).map(([path, [role]]) => [path, role])),
  );
  expect(Object.values(result.totals.roles).reduce((sum, lines) => sum + lines)).toBe(result.totals.toRead);
  return (path) => added.find(({ newPath }) => newPath === path);
}

describe('a file has the role that the structure of its package gives it', () => {
  test('npm', async () => {
    const manifest = {
      exports: { '.': './dist/main.js', './x/*': './x/*' },
      bin: 'cli',
      scripts: { postinstall: 'node docs/setup.js' },
    };
    const file = await expectRoles(npm(manifest), {
      'dist/main.js': [
        'runs',
        "require('./doc/a'); require('../test/real.js'); require('../notes.md'); import('./table.json'); require('dep');\nread('../HELP.md');\n",
      ],
      'dist/doc/a.js': ['runs', "export * from '../../vendor/lib.js';\n"],
      'vendor/lib.js': ['vendored'],
      'node_modules/dep/index.js': ['vendored'],
      'node_modules/other/index.js': ['unreached'],
      'test/real.js': ['runs'],
      'notes.md': ['runs'],
      'docs/setup.js': ['runs'],
      cli: ['runs', '#!/usr/bin/env node\nrun();\n'],
      'x/open.js': ['runs'],
      'x/README.md': ['docs'],
      'x/open.test.js': ['tests'],
      'dist/table.json': ['data'],
      'HELP.md': ['data'],
      'dist/main.d.ts': ['types', 'export declare const a: number;\n'],
      'dist/stray.js': ['unreached'],
      'test/other.js': ['tests'],
      'scripts/install.sh': ['runs'],
      LICENSE: ['metadata'],
      'README.md': ['docs'],
    });
    expect(file('dist/doc/a.js').roleReason).toBe('imported by dist/main.js');
    expect(file('HELP.md').roleReason).toBe('read by dist/main.js');
  });

  test('npm, without exports or without any entry point', async () => {
    await expectRoles(npm({}), {
      'index.js': ['runs'],
      'get.js': ['runs'],
      'fp/map.js': ['runs'],
      'fp/filter.js': ['runs'],
      'README.md': ['docs', "`require('demo/fp/map')`\n"],
      'karma.conf.js': ['unreached'],
      'stray/index.js': ['unreached'],
    });
    await expectRoles(npm({}), { 'lib/a.js': ['runs'], 'test/a.js': ['tests'] });
  });

  test('Python', async () => {
    await expectRoles(pypi, {
      'demo/__init__.py': [
        'runs',
        'from .test import (\n  client,  # (used)\n)\nBACKEND = "demo.examples.plugin.Thing"\n',
      ],
      'demo/_private.py': ['runs'],
      'demo/docs/service.py': ['runs'],
      'demo/test/__init__.py': ['runs'],
      'demo/test/client.py': ['runs'],
      'demo/test/selenium.py': ['runs'],
      'demo/test/test_client.py': ['tests'],
      'demo/examples/plugin.py': ['runs'],
      'demo/examples/other.py': ['tests'],
      'demo/tests/conftest.py': ['tests'],
      'demo/_vendor/six.py': ['vendored'],
      'demo/fast.cpython-311-x86_64-linux-gnu.so': ['runs', '\x7fELF\0'],
      'demo/__init__.pyi': ['types'],
      'demo/locale/de.po': ['data'],
    });
  });

  test('Rust', async () => {
    const file = await expectRoles(crate, {
      'src/lib.rs': [
        'runs',
        'mod a;\n#[cfg(test)]\nmod checks;\n#[path = "../tests/shared.rs"]\nmod shared;\n/*\n#[cfg(test)]\n// */ mod tricky;\n',
      ],
      'src/a.rs': [
        'runs',
        'fn a() {}\n#[cfg(any(test, unix))]\nfn b() {}\n#[cfg(all(unix, test))]\nmod tests {\n  fn c() {}\n}\n',
      ],
      'src/checks/mod.rs': ['tests', 'mod deeper;\n'],
      'src/checks/deeper.rs': ['tests', 'fn d() {}\n'],
      'src/tricky.rs': ['runs', 'fn e() {}\n'],
      'src/by_macro.rs': ['runs', 'fn f() {}\n'],
      'tests/shared.rs': ['runs', 'fn g() {}\n'],
      'tests/it.rs': ['tests', 'fn h() {}\n'],
    });
    expect(file('src/a.rs').runs.new).toEqual([[1, 3]]);
  });

  test('Go', async () => {
    const module = (await report(go('1.0.0', {}), go('1.0.1', {}))).new.name;
    await expectRoles(go, {
      'a.go': ['runs', `package a\nimport "${module}/internal/used"\n//go:embed docs/help.md\nvar help string\n`],
      'a_test.go': ['tests', 'package a\n'],
      'internal/used/u.go': ['runs', 'package used\n'],
      'internal/tool/t.go': ['unreached', 'package tool\n'],
      'examples/main.go': ['tests', 'package main\n'],
      'docs/help.md': ['data'],
      'docs/other.md': ['docs'],
    });
  });

  test('Java and Ruby', async () => {
    await expectRoles(jar, {
      'org/demo/test/Mock.java': ['runs', 'class Mock {}\n'],
      'org/demo/shaded/Lib.java': ['vendored', 'class Lib {}\n'],
      'META-INF/services/org.demo.Plugin': ['runs'],
      'META-INF/NOTICE': ['metadata'],
    });
    await expectRoles(gem, {
      'lib/demo.rb': ['runs', "require_relative '../spec/loaded'\n"],
      'lib/demo/test/helpers.rb': ['runs'],
      'spec/loaded.rb': ['runs'],
      'spec/demo_spec.rb': ['tests'],
    });
  });
});

test('every file that Node loads by a computed path runs', async () => {
  const loads = {
    'locale/de.js': "require('./locale/' + 'de')",
    'rules/deep/a.js': 'require(`./rules/${name}`)',
    'engine/formatters/json.js':
      "require(path.resolve(__dirname, '..', 'lib', 'engine', 'formatters', `${'json'}.js`))",
    'plugins/one.js':
      "fs.readdirSync(path.join(__dirname, 'plugins')).map((each) => require(path.join(__dirname, 'plugins', each)))",
  };
  const files = {
    'lib/index.js': `const path = require('path'), fs = require('fs'), name = 'deep/a';\n${Object.values(loads).join(';\n')};\n`,
    ...Object.fromEntries(Object.keys(loads).map((path) => [`lib/${path}`, `console.log('lib/${path}');\n`])),
  };
  const ran = execFileSync(NODE, [join(folderOf(files), 'lib/index.js')], { encoding: 'utf8' })
    .trim()
    .split('\n');
  expect(ran).toHaveLength(4);
  await expectRoles(npm({ main: 'lib/index.js' }), {
    ...Object.fromEntries(['lib/index.js', ...ran].map((path) => [path, ['runs', files[path]]])),
    'tools/release.js': ['unreached'],
  });
});

test.each([
  [
    'lib/index.js.cache.js',
    "const own = __dirname + '/index.js', text = fs.readFileSync(own + '.cache.js', 'utf8');\nnew vm.Script(text).runInThisContext()",
  ],
  [
    'lib/parts/one.js',
    "const name = 'one';\nconst text = fs.readFileSync(`${__dirname}/parts/${name}.js`, 'utf8');\nFunction(text)()",
  ],
  ['test/notes.txt', "eval(fs.readFileSync(__dirname + '/../test/notes.txt', 'utf8'))"],
])('%s runs, since its text is read and evaluated', async (path, code) => {
  const files = {
    'lib/index.js': `const fs = require('fs'), vm = require('vm');\n${code};\n`,
    [path]: "console.log('ran');\n",
  };
  expect(execFileSync(NODE, [join(folderOf(files), 'lib/index.js')], { encoding: 'utf8' })).toBe('ran\n');
  await expectRoles(npm({ main: 'lib/index.js' }), {
    ...Object.fromEntries(Object.entries(files).map(([each, text]) => [each, ['runs', text]])),
    'tools/release.js': ['unreached'],
  });
});

test('annotations and TypedDicts are types, but not a default, an indentation or a call in an annotation', async () => {
  const { file } = await folded(
    {
      'demo/a.py': [
        'def f(a, b=1):\n    keep()\ndef g(a=1):\n    keep()\ndef h(a):\n    keep()\n',
        'def f(\n    a: int,\n    b: int = 1,\n) -> None:\n    keep()\ndef g(a: int = 2):\n    keep()\ndef h(a: run()):\n    keep()\nclass D(TypedDict):\n    x: int\n',
      ],
    },
    wheel,
  );
  expect(file('demo/a.py')).toMatchObject({
    role: 'runs',
    roles: { runs: 4, types: 7 },
    runs: {
      old: [
        [3, 3],
        [5, 5],
      ],
      new: [
        [6, 6],
        [8, 8],
      ],
    },
  });
});

test("a build's edit is a copy of its source's, but a line that only the build has runs", async () => {
  const source = (body) => `export function check(user: User): boolean {\n${body}  return user.ok;\n}\n`;
  const build = (body) => `function check(user) {\n${body}    return user.ok;\n}\nexports.check = check;\n`;
  const { file } = await folded(
    {
      'src/check.ts': [source(''), source('  if (isBanned(user, "now")) {\n    return false;\n  }\n')],
      'dist/check.js': [
        build(''),
        build("    if ((0, ban_1.isBanned)(user, 'now'))\n        return false;\n    send(user);\n"),
      ],
    },
    (name, version, files) => npmPackage(name, version, files, { main: 'dist/check.js' }),
  );
  expect(file('src/check.ts')).toMatchObject({ role: 'runs', roleReason: 'runs as dist/check.js', roles: { runs: 3 } });
  expect(file('dist/check.js')).toMatchObject({ roles: { runs: 1, copies: 2 }, runs: { new: [[4, 4]] } });
});

test('two builds of a chunk are copies, although each has a hash of its own', async () => {
  const body = 'function parse(text) {\n  return text.split(separator);\n}\n';
  const { totals } = await folded({
    'index.js': ['\n', "import('./url-Cdy8w8vK.mjs');\nrequire('./url-Clb-n8zC.js');\n"],
    'url-Cdy8w8vK.mjs': [null, `export ${body}`],
    'url-Clb-n8zC.js': [null, `${body}steal();\n`],
  });
  expect(totals.roles).toEqual({ runs: 6, copies: 3 });
});

test("a bundle's region for another package is vendored, and a removed file is removed", async () => {
  const bundle = (n) => `//#region node_modules/dep/index.js\ndep(${n});\n//#endregion\nkeep();\nown[${n}]++;\n`;
  const { file, totals } = await folded({ 'index.js': [bundle(1), bundle(2)], 'gone.js': ['gone();\n', null] });
  expect(totals.roles).toEqual({ runs: 2, vendored: 2, removed: 1 });
  expect(numbersOf(file('index.js').runs.new)).toEqual([2, 5]);
});

test('the command line filters by role, and leaves paths out', async () => {
  const side = (version) =>
    npmPackage('demo', version, {
      'index.js': `a(${version.at(-1)});\n`,
      'test/a.js': `b[${version.at(-1)}];\n`,
      'README.md': `Now ${version.at(-1)}\n`,
    });
  const sides = [side('1.0.0'), side('1.0.1')];
  const listed = async (...args) =>
    JSON.parse((await tare(['diff', ...sides, '--json', ...args])).stdout).files.map(({ newPath }) => newPath);
  expect(await listed('--role', 'runs', 'docs')).toEqual(['README.md', 'index.js']);
  expect(await listed('--role', 'tests,runs', '--', ':!index.js')).toEqual(['test/a.js']);
  expect(await listed('--', '*.js', ':!test')).toEqual(['index.js']);
  const { code, stderr } = await tare(['diff', ...sides, '--role', 'run']);
  expect([code, stderr]).toEqual([2, expect.stringContaining('The roles are runs, vendored')]);
});

test('a computed path is followed where `require` has another name', async () => {
  const files = { 'index.js': "const load = require;\nload('./zones/' + name);\n", 'zones/utc.js': 'offset(0);\n' };
  const result = await report(
    npmPackage('demo', '1.0.0'),
    npmPackage('demo', '1.0.1', files, { exports: './index.js' }),
  );
  expect(result.files.find(({ newPath }) => newPath === 'zones/utc.js').role).toBe('runs');
});
