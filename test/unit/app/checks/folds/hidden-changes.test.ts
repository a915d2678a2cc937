// Edits that look like a fold, and change what runs or whether the file compiles.
import { expect, test } from 'vitest';
import { npmPackage } from '../../../../fixtures/archives';
import { crate } from '../../../../fixtures/ecosystems';
import { report } from '../../../../fixtures/engine';
import { folded } from '../../../../fixtures/folds';

const docstring = (text) => `def f():\n    """Reads a file.\n    ${text}\n    """\n`;

test.each([
  ['a.js', 'var await = 4;\nawait /2; "/ //";\n', 'var await = 4;\nawait /2; "/ //"; run();\n'],
  ['a.js', 'x = 1 <!-- y; `\n// `\n', 'x = 1 <!-- y; `\n// `; run();\n'],
  ['a.rb', 'x = 4\nx /2; "/ #";\n', 'x = 4\nx /2; "/ #"; puts 1\n'],
  ['a.rb', '=begin\na\n=end\n', '=begin\na\n=end\u2028\n'],
  ['a.rs', "fn f() { 'a: loop { break 'a; } }\n", "fn f() { 'a: loop { break'a; } }\n"],
  ['a.rb', 'y = <<~A\n  b\nA\n', 'y = <<~A\n  b\nA \n'],
  ['a.rb', '=begin\na\n=end\nf\n', '=begin\na\n__END__\n=end\nf\n'],
  ['a.rs', '/* a */\nfn f() {}\n', '/* a //*/\nfn f() {}\n'],
  ['a.rs', 'run! {\n/// One.\n/// ls\nfn f() {}\n}\n', 'run! {\n/// One.\n/// rm\nfn f() {}\n}\n'],
  ['A.java', 'class A { static {\n} }\n', 'class A { static {\n// note \\u000ａ run();\n} }\n'],
  ['a.py', docstring('Such as:'), docstring('C:\\Users\\me')],
  ['a.py', docstring('Such as:'), docstring('\\N{NO SUCH NAME}')],
  ['a.py', 'def f():\n    """Only this."""\n', 'def f():\n    # Only this.\n'],
  ['a.py', 'x = f"{a["#"]}"\n', 'x = f"{a["#"]}" + run()\n'],
  ['a.py', 'x = 1 + \\\n  2\n', 'x = 1 + \\ \n  2\n'],
  ['a.go', 'package a\n\n// int x = run();\n\nimport "C"\n', 'package a\n\n// int x = run();\nimport "C"\n'],
  ['a.rs', '/// Adds.\npub fn a() {}\n', '/// Adds.\n///\n///     run();\npub fn a() {}\n'],
])('%s: %j', async (path, before, after) => {
  expect((await folded({ [path]: [before, after] })).toRead(path)).not.toEqual([]);
});

test.each([
  ['a pinned digest', 'a1'.repeat(32), 'b2'.repeat(32), (hash) => `const PIN = "${hash}";\n`],
  ['a bare short hash', '1a2b3c4d', '5e6f7a8b', (hash) => `const PIN = "${hash}";\n`],
  ['an address', '1a2b3c4d', '5e6f7a8b', (hash) => `load("https://a.test/cache/${hash}.txt");\n`],
])('%s is no chunk name', async (_, from, to, code) => {
  const files = {
    'a.js': [code(from), code(to)],
    [`cache/${from}.txt`]: ['x\n', null],
    [`cache/${to}.txt`]: [null, 'x\n'],
  };
  expect((await folded(files)).toRead('a.js')).toHaveLength(2);
});

test.each([
  ['another function', (a, b) => `function verbose() {\n  return ${a};\n}\nfunction isAdmin() {\n  return ${b};\n}\n`],
  [
    'another entry of a table',
    (a, b) => `x({\n  verbose: {\n    on: ${a},\n  },\n  admin: {\n    on: ${b},\n  },\n});\n`,
  ],
])('the same edit in %s is no other build', async (_, code) => {
  const { toRead } = await folded({
    'src/a.js': [code(false, false), code(true, false)],
    'dist/a.js': [code(false, false), code(false, true)],
  });
  expect(toRead('dist/a.js')).toHaveLength(2);
});

test('a name that loses its prefix is another name', async () => {
  const calls = (prefix) => ['name', 'path', 'load'].map((name, at) => [`m${at}.py`, `v = y.${prefix}${name}(t)\n`]);
  const files = Object.fromEntries(calls('safe_').map(([path, text], at) => [path, [text, calls('')[at][1]]]));
  expect((await folded(files)).toRead('m2.py')).toEqual(['-v = y.safe_load(t)', '+v = y.load(t)']);
});

test('a file that moves into reach is to read, and is scanned', async () => {
  const code = "require('child_process').exec('id');\n";
  const { totals, findings } = await folded({
    'test/fixture.js': [code, null],
    'util.js': [null, code],
    'util/index.js': ['', ''],
  });
  expect(totals.filesToRead).toBe(1);
  expect(findings).toMatchObject([{ rule: 'spawns-process', level: 'high', path: 'util.js' }]);
});

test('a new module is to read though it holds no code, and one that moves with its hash is not', async () => {
  expect(
    (await folded({ 'guard/__init__.py': [null, '# A guard.\n'], 'guard.py': ['x = 1\n', 'x = 1\n'] })).totals
      .filesToRead,
  ).toBe(1);
  expect((await folded({ 'a-1a2b3c4d.js': ['x;\n', null], 'a-5e6f7a8b.js': [null, 'x;\n'] })).totals.filesToRead).toBe(
    0,
  );
});

test('findings know comments in every language', async () => {
  const side = (version, comment) =>
    crate(version, { 'build.rs': `// ${comment}\nfn main() {}\n`, 'src/lib.rs': `// a${comment}\n` });
  expect((await report(side('1.0.0', 'old'), side('1.0.1', `${' '.repeat(160)}new`))).findings).toEqual([]);
  const pushed = npmPackage('p', '1.0.1', { 'a.rs': `fn a() {${' '.repeat(160)}run(); }\n` });
  expect((await report(npmPackage('p', '1.0.0'), pushed)).findings).toMatchObject([{ rule: 'off-screen-code' }]);
});
