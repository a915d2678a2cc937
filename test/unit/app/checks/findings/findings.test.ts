// Every stand-in here is harmless: it prints a word or names a reserved host, and none is ever run.
import { describe, expect, test } from 'vitest';
import { allFindingsOf } from '../../../../../app/checks/insights';
import { npmPackage, sdist, wheel, zip } from '../../../../fixtures/archives';
import { tare } from '../../../../fixtures/cli';
import { comparing } from '../../../../fixtures/engine';
import { saved } from '../../../../fixtures/scratch';

const JS = "'use strict';\nexports.add = (a, b) => a + b;\n";
const PY = 'def add(a, b):\n    return a + b\n';
const HELLO = Buffer.from('print("hello")').toString('base64');
const elf = (text) => Buffer.from(`\x7fELF\x02\x01\0\0${text}`, 'latin1');

let releases = 0;
const npm = (files = {}, manifest = {}) =>
  npmPackage('demo', `1.0.${++releases}`, { 'index.js': JS, ...files }, manifest);
const whl = (files = {}, headers = '') =>
  wheel('demo', `1.${++releases}`, { 'demo/__init__.py': PY, ...files }, { headers });
const sdistWith = (files) => sdist('demo', '1.0', files);
const js = (code) => npm({ 'index.js': `${JS}${code}\n` });
const py = (code) => whl({ 'demo/__init__.py': `${PY}${code}\n` });
const hooked = (files) => npm(files, { scripts: { postinstall: 'node setup.js' } });
const backend = (name) => sdistWith({ 'pyproject.toml': `[build-system]\nrequires = []\nbuild-backend = "${name}"\n` });
const built = (source, output) => npm({ 'src/a.ts': source, 'dist/a.js': output });
const tampered = (files) =>
  saved(
    'a.whl',
    zip({
      'a-1.dist-info/METADATA': 'Name: a\n',
      'a-1.dist-info/RECORD': 'a-1.dist-info/METADATA,sha256=x,8\na.py,sha256=x,1\n',
      'a.py': '1',
      ...files,
    }),
  );

async function found(before, after) {
  const { findings, degraded } = await comparing(before, after, allFindingsOf);
  expect(degraded).toEqual([]);
  return findings.map(({ level, rule, path, line }) => `${level} ${rule} ${path}:${line}`);
}

describe('a shape is found', () => {
  test.each([
    [
      'a new install hook',
      npm(),
      npm({}, { scripts: { preinstall: 'echo hi' } }),
      'high install-script package.json:5',
    ],
    [
      'a changed install hook',
      hooked(),
      npm({}, { scripts: { postinstall: 'echo hi' } }),
      'high install-script package.json:5',
    ],
    [
      'a changed script that a hook calls',
      ...['a', 'b'].map((word) => npm({}, { scripts: { install: 'npm run go', go: `echo ${word}` } })),
      'high install-script package.json:5',
    ],
    ['a binding.gyp', npm(), npm({ 'binding.gyp': '{}' }), 'high binding-gyp binding.gyp:1'],
    ['a .pth import', whl(), whl({ 'a.pth': 'lib\nimport site\n' }), 'high pth-import a.pth:2'],
    [
      'a .pth import under .data',
      whl(),
      whl({ 'demo-1.data/purelib/a.pth': 'import\tsite' }),
      'high pth-import demo-1.data/purelib/a.pth:1',
    ],
    ['sitecustomize', whl(), whl({ 'sitecustomize.py': 'x = 1' }), 'high sitecustomize sitecustomize.py:1'],
    [
      "a hook's script",
      hooked({ 'setup.js': 'a();' }),
      hooked({ 'setup.js': 'b();' }),
      'medium install-code setup.js:1',
    ],
    [
      "what a hook's script requires",
      ...['a', 'b'].map((name) => hooked({ 'setup.js': "require('./lib/x')", 'lib/x.js': `${name}();` })),
      'medium install-code lib/x.js:1',
    ],
    [
      'setup.py',
      sdistWith({ 'setup.py': 'setup()\n' }),
      sdistWith({ 'setup.py': 'setup()\nprint(1)\n' }),
      'medium install-code setup.py:2',
    ],
    ['a build backend', backend('a'), backend('b'), 'medium build-backend pyproject.toml:3'],
    [
      'a git dependency',
      npm(),
      npm({}, { optionalDependencies: { a: 'someone/a#main' } }),
      'high remote-dependency package.json:5',
    ],
    [
      'a URL requirement',
      py('import a'),
      whl({ 'demo/__init__.py': 'import a' }, 'Requires-Dist: a @ https://host.example/a.whl\n'),
      expect.stringMatching(/^high remote-dependency .*METADATA:4/),
    ],
    [
      'an unused dependency',
      npm(),
      npm({}, { dependencies: { extra: '1' } }),
      'medium unused-dependency package.json:5',
    ],
    [
      'an unused requirement',
      whl(),
      whl({}, 'Requires-Dist: extra-thing\n'),
      expect.stringContaining('medium unused-dependency'),
    ],
    ['a huge line of data', js(''), js(`const x = '${'QUJD'.repeat(900)}';`), 'high huge-line index.js:3'],
    ['a huge line of code', js(''), js('var a=f(1);'.repeat(400)), 'high huge-line index.js:3'],
    [
      'obfuscated names',
      js(''),
      js('var _0x1a2b=["hi"];function _0x3c4d(_0x5e6f){return _0x1a2b[_0x5e6f];}'),
      'high obfuscated-code index.js:3',
    ],
    ['code behind spaces', py(''), py(`x = 1;${' '.repeat(300)}print(x)`), 'high off-screen-code demo/__init__.py:3'],
    ['a direction override', js(''), js('/* \u202e } if (admin) { */'), 'high hidden-characters index.js:3'],
    ['an invisible name', js(''), js('const \u3164 = 1;'), 'high hidden-characters index.js:3'],
    ['invisible data', js(''), js(`const s = '${'\ufe01\u{e0101}'.repeat(20)}';`), 'high hidden-characters index.js:3'],
    [
      'decoded and evaluated',
      js('eval("1")'),
      js("eval('1');\nconst code = Buffer.from('MQ==', 'base64').toString();\nnew Function(code)();"),
      'high decoded-execution index.js:5',
    ],
    [
      'decoded and executed',
      py('exec("1")'),
      py(`from base64 import b64decode as d\nexec(d("${HELLO}"))`),
      'high decoded-execution demo/__init__.py:4',
    ],
    [
      'a process, in a function',
      js(''),
      js("const { execSync: run } = require('node:child_process');\nexports.go = () => run('echo');"),
      'medium spawns-process index.js:4',
    ],
    [
      'a process, on import',
      js(''),
      js("(function () { require('child_process').exec('echo'); })();"),
      'high spawns-process index.js:3',
    ],
    [
      'a process, by a function called on import',
      py(''),
      py('import subprocess as s\ndef start():\n    s.run(["echo"])\nstart()'),
      'high spawns-process demo/__init__.py:5',
    ],
    [
      'a process, behind a lone CR',
      py(''),
      py('# note\r__import__("os").system("echo")'),
      'high spawns-process demo/__init__.py:3',
    ],
    [
      'a process, only as a script',
      py(''),
      py('import os\nif __name__ == "__main__":\n    os.system("echo")'),
      'medium spawns-process demo/__init__.py:5',
    ],
    [
      'a process, in a test',
      npm(),
      npm({ 'test/a.js': "import cp from 'child_process';\ncp.spawn('echo');" }),
      'low spawns-process test/a.js:2',
    ],
    [
      'eval, in minified code',
      npm({ 'a.min.js': 'var a=1' }),
      npm({ 'a.min.js': 'var a=1,b=e=>(0,eval)(e)' }),
      'medium evaluates-code a.min.js:1',
    ],
    ['eval, uncommented', js('/*\neval(x);\n*/'), js('eval(x);'), 'high evaluates-code index.js:3'],
    ['eval, in a script named .map', npm(), npm({ 'a.map': 'eval(x)' }), 'medium evaluates-code a.map:1'],
    ['eval, in a script with a NUL', js(''), js('/* \0 */ eval(x)'), 'high evaluates-code index.js:3'],
    [
      'the network',
      py(''),
      py('from urllib.request import urlopen\ndef get(url):\n    return urlopen(url)'),
      'medium uses-network demo/__init__.py:5',
    ],
    [
      'a new host',
      js('exports.get = (u) => fetch(u);'),
      js("exports.get = () => fetch('https://collect.invalid/a');"),
      'medium new-host index.js:3',
    ],
    [
      'a new host, on import',
      js('exports.get = (u) => fetch(u);'),
      js("fetch('https://collect.invalid/a');"),
      'high new-host index.js:3',
    ],
    [
      'a credential path',
      py(''),
      py('def where():\n    return "~/.aws/credentials"'),
      'medium credential-path demo/__init__.py:4',
    ],
    ['an executable under another name', npm(), npm({ 'logo.png': elf('a') }), 'medium new-executable logo.png:null'],
    ['a changed executable', npm({ tool: elf('a') }), npm({ tool: elf('b') }), 'low changed-executable tool:null'],
    ['output without its source', built('a', 'a();'), built('a', 'a();\nb();'), 'medium build-mismatch dist/a.js:1'],
    [
      'a minified file without its twin',
      ...['a()', 'b()'].map((code) => npm({ 'a.js': 'a()', 'a.min.js': code })),
      'medium build-mismatch a.min.js:1',
    ],
    ['a file that RECORD describes wrongly', tampered(), tampered({ 'a.py': '2' }), 'medium record-mismatch a.py:1'],
    ['a file that RECORD lacks', tampered(), tampered({ 'b.py': '2' }), 'medium record-mismatch b.py:1'],
    [
      'an ambiguous archive',
      saved('a', zip({ a: '1' })),
      saved('b', zip({ a: { content: '1', localName: 'b' } })),
      'high ambiguous-archive a:null',
    ],
  ])('%s', async (_, before, after, finding) => {
    expect(await found(before, after)).toEqual([finding]);
    expect(await found(after, after)).toEqual([]);
  });
});

describe('a near miss stays quiet', () => {
  test.each([
    ['a script that npm does not run on install', npm(), npm({}, { scripts: { prepare: 'echo', test: 'echo' } })],
    ['a binding.gyp that is switched off', npm(), npm({ 'binding.gyp': '{}' }, { gypfile: false })],
    [
      'a .pth of paths, and one deep in a package',
      whl(),
      whl({ 'a.pth': '# import x\nimportant\n', 'demo/b.pth': 'import x', 'demo/sitecustomize.py': '' }),
    ],
    [
      "a comment and the version in a hook's script",
      ...['1.0.0', '2.0.0'].map((v) =>
        npmPackage('demo', v, { 'setup.js': `// ${v[0]}\nget('${v}');` }, { scripts: { install: 'node setup.js' } }),
      ),
    ],
    ['a comment in setup.py', sdistWith({ 'setup.py': 'setup()\n' }), sdistWith({ 'setup.py': '# note\nsetup()\n' })],
    [
      'the same backend',
      backend('a'),
      sdistWith({ 'pyproject.toml': '[build-system]\nrequires = []\nbuild-backend = "a"\n[tool.b]\n' }),
    ],
    [
      'git for development, and an alias',
      js("require('a/x')"),
      npm(
        { 'index.js': "require('a/x')" },
        { devDependencies: { b: 'github:x/b' }, dependencies: { a: 'npm:@x/a@1', '@types/a': '1' } },
      ),
    ],
    [
      'a requirement under its module name, and an extra',
      whl(),
      whl({ 'demo/a.py': 'import yaml\n' }, 'Requires-Dist: PyYAML\nRequires-Dist: b; extra == "x"\n'),
    ],
    [
      'a long list, a long comment and an image',
      js(''),
      js(
        `exports.list = [${"'word', ".repeat(400)}];\n// ${'QUJD'.repeat(900)}\nconst i = 'data:image/png;base64,${'QUJD'.repeat(900)}';`,
      ),
    ],
    [
      'a bundle that is minified from now on',
      ...['\n', ''].map((end) => npm({ 'dist/a.js': `var a=f(1);${end}`.repeat(400) })),
    ],
    ['a bundle that was minified before', ...[1, 2].map((n) => npm({ 'bundle.js': `var a=f(${n});`.repeat(400) }))],
    ['hexadecimal numbers', js(''), js('const mask = 0x1a2b | 0x3c4d | 0x5e6f | 0x7a8b; // and so on, and so forth')],
    ['spaces in a string', py(''), py(`x = "a${' '.repeat(300)}b"`)],
    ['an emoji and right-to-left text', js(''), js("const s = ['👩\u200d💻', '\u202bשלום\u202c'];")],
    ['decoded and parsed', js('eval("1")'), js("eval('1'); JSON.parse(atob(x));")],
    [
      'names that only look alike',
      js(''),
      js("// require('child_process').exec('x')\n/a/.exec('eval(x)'); store.fetch('a'); Function('return this')();"),
    ],
    [
      'methods that only look alike',
      py(''),
      py(
        'import ast, platform, urllib.parse\nast.literal_eval("1"); model.eval(); platform.system(); urllib.parse.quote("a")',
      ),
    ],
    [
      'a capability that was there',
      js("exports.a = () => require('child_process').exec('a');"),
      npm({ 'b.js': "exports.b = () => require('child_process').spawn('b');" }),
    ],
    [
      'links for people',
      js(''),
      js("// https://docs.invalid/a\nthrow new Error('See https://help.invalid/a or ' + 'https://example.com/');"),
    ],
    ['a host that was there', npm({ 'a.js': "x = 'https://api.invalid'" }), js("y = 'https://api.invalid/b';")],
    ['credentials in a comment', py(''), py('# reads "~/.ssh/config"')],
    ['an image named like a program', npm(), npm({ 'tool.exe': Buffer.from('\x89PNG\0\0\0\0\0', 'latin1') })],
    ['output with its source', built('a', 'a();'), built('b', 'b();')],
    ['a true RECORD', whl(), whl({ 'demo/a.py': 'a = 1\n' })],
    [
      'a harmless duplicate',
      saved('a', zip({ a: '1' })),
      saved(
        'b',
        zip([
          { name: 'a', content: '1' },
          { name: 'a', content: '1' },
        ]),
      ),
    ],
  ])('%s', async (_, before, after) => expect(await found(before, after)).toEqual([]));
});

test('a manifest that cannot be read is a check not made', async () => {
  const { degraded } = await comparing(npm(), npm({ 'package.json': '{' }), allFindingsOf);
  expect(degraded).toMatchObject([{ path: 'package.json', stage: 'findings' }]);
});

test('--fail-on is a gate that path filters do not open', async () => {
  const sides = [npm(), npm({}, { dependencies: { extra: '1' } })];
  expect((await tare(['diff', ...sides, '--fail-on', 'high'])).code).toBe(0);
  expect(await tare(['diff', ...sides, '--fail-on', 'medium', '--', 'index.js'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('extra'),
  });
  expect((await tare(['diff', ...sides, '--fail-on', 'severe'])).code).toBe(2);
});
