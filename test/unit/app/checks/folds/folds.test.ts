import { describe, expect, test } from 'vitest';
import { npmPackage, wheel, zip } from '../../../../fixtures/archives';
import { tare } from '../../../../fixtures/cli';
import { opened, report } from '../../../../fixtures/engine';
import { folded, manyFiles, numbersOf } from '../../../../fixtures/folds';
import { describePrograms } from '../../../../fixtures/programs';
import { saved } from '../../../../fixtures/scratch';

const MAP = (mappings) => JSON.stringify({ version: 3, sources: ['é.ts'], names: [], mappings });

describe('folds whole', () => {
  test.each([
    ['a.js', 'comments', '// one\nrun(); // a\n/* x\n y */\n', '// two\nrun(); // b\n/* x\n z */\n'],
    [
      'a.ts',
      'comments',
      'interface A {\n  /** é😀 */\n  a: string;\n}\n',
      'interface A {\n  /** 😀\n\n b */\n  a: string;\n}\n',
    ],
    [
      'a.d.ts',
      'comments',
      'declare module "m" {\n  global {\n    // a\n    var x: 1;\n  }\n}\n',
      'declare module "m" {\n  global {\n    // b\n    var x: 1;\n  }\n}\n',
    ],
    [
      'a.py',
      'comments',
      '"""One."""\ndef f():\n    return 1  # a\n',
      'r"""Two."""\ndef f():\n    """New.\n\n    """\n    return 1  # b\n',
    ],
    ['a.js', 'formatting', 'if (a) { run(a,b); }\n', 'if (a)\n{\n  run(\n    a,\n    b\n  );\n}\n'],
    ['a.js', 'formatting', 'a();\nb();\n', 'a();\r\nb();\r\n'],
    ['a.js', 'formatting', 'f(() => {\n  a();\n}\n);\nb();\n', 'f(\n() => { a();\n}\n); b();\n'],
    [
      'a.py',
      'formatting',
      'def f(a,b):\n    return [a,b]\n',
      'def f(a, b):\n\n    return [\n        a,\n      b\n    ]\n',
    ],
  ])('%s: %s, and the language finds the same program', async (path, kind, before, after) => {
    const result = await folded({ [path]: [before, after] });
    expect(result.toRead(path)).toEqual([]);
    expect(Object.keys(result.file(path).folded)).toEqual([kind]);
    const [a, b] = describePrograms([saved(path, before), saved(path, after)]);
    expect(a.program).toBe(b.program);
  });

  test.each([
    ['a.go', 'package a\n\n// TEXT\nfunc f() { g("//") } /* TEXT */\n'],
    ['a.rs', '/// TEXT\nfn f() { /* /* TEXT */ */ g(r#"//"#); }\n'],
    ['A.java', '/** TEXT */\nclass A { String s = "//"; } // TEXT\n'],
    ['a.rb', '# TEXT\ndef f = g("#") # TEXT\n'],
  ])('comments in %s', async (path, text) => {
    const result = await folded({ [path]: [text, text.replaceAll('TEXT', 'other words')] });
    expect(result.file(path).folded).toEqual({ comments: 4 });
  });

  test('the own version, hashed chunk names and source maps', async () => {
    const chunk = 'export const a = 1;\n'.repeat(5);
    const result = await folded({
      'v.js': ['exports.version = "1.2.3";\nuse("11.2.3");\n', 'exports.version = "1.2.4";\nuse("11.2.4");\n'],
      'dep-C6pp_iVS.js': [chunk, null],
      'dep-M_KD0XSK.js': [null, chunk],
      'index.js': ['import "./dep-C6pp_iVS.js";\n', 'import "./dep-M_KD0XSK.js";\n'],
      'a.js.map': [MAP('AAAA'), MAP('AACA')],
    });
    expect(result.toRead('v.js')).toEqual(['-use("11.2.3");', '+use("11.2.4");']);
    expect(Object.fromEntries(result.folds.map(({ kind, lines }) => [kind, lines]))).toEqual({
      version: 4,
      'chunk-names': 2,
      'source-maps': 2,
    });
    expect(result.totals).toMatchObject({ toRead: 2, filesToRead: 1, roles: { runs: 2 } });
  });

  test("a bundler's numbers, but only for a variable whose every mention follows", async () => {
    const bundle = ([a, b, c, d], use = a) =>
      `const node$${a} = [1];\nkeep();\nconst item$${b} = [2];\nkeep();\ndraw(node$${use});\nkeep();\nshow(item$${b});\nkeep();
      const key$${c} = 3;\nkeep();\nsend({ key$${c} });\nkeep();\nother$${d}.run();\n`;
    const whole = await folded({ 'a.js': [bundle('1z11'), bundle('2A22')] });
    expect(whole.file('a.js').folded).toEqual({ renumbered: 8 });
    const swapped = await folded({ 'a.js': [bundle('1z11'), bundle('2A22', '3')] });
    expect(swapped.toRead('a.js')).toEqual(expect.arrayContaining(['+const node$2 = [1];', '+draw(node$3);']));
  });

  test('RECORD rows, unless they lie', async () => {
    const [before, after] = [wheel('demo', '1.0', { 'a.py': '# a\n' }), wheel('demo', '1.1', { 'a.py': '# b\n' })];
    expect((await report(before, after)).totals.toRead).toBe(0);
    const forged = saved('demo-1.1-py3-none-any.whl', zip({ ...(await opened(after)).files, 'a.py': '# c\n' }));
    const record = (await report(before, forged)).files.find(({ newPath }) => newPath.endsWith('RECORD'));
    expect(record.toRead.new).toEqual([[1, 1]]);
  });

  test('the same change in another build, but not a different one', async () => {
    const build = (head, added) => [`${head}\nstart();\nend();\n`, `${head}\nstart();\n${added}\nend();\n`];
    const result = await folded({
      'cjs/a.js': build('"use strict";', 'check(1);'),
      'esm/a.mjs': build('export {};', '  check( 1 );'),
      'umd/a.js': build('x();', 'check(2);'),
    });
    expect(['cjs/a.js', 'esm/a.mjs', 'umd/a.js'].map(result.toRead)).toEqual([['+check(1);'], [], ['+check(2);']]);
    expect(result.file('esm/a.mjs').folded).toEqual({ 'other-builds': 1 });
  });
});

describe('keeps to read', () => {
  test.each([
    ['// in a string', 'a.js', 'u = "http://a";\n', 'u = "http://b";\n'],
    ['// in a template', 'a.js', 't = `\n// ${a}\n`;\n', 't = `\n// ${b()}\n`;\n'],
    ['a doc comment in a template', 'a.js', 't = `\n/**\n${a}\n*/\n`;\n', 't = `\n/**\n${b()}\n*/\n`;\n'],
    ['code after a line comment that ends like an opening', 'a.js', '// /**\na();\n// */\n', '// /**\nb();\n// */\n'],
    [
      'code after a docstring that ends like an opening',
      'a.py',
      'x = """:\n  """\na()\n""" """\n',
      'x = """:\n  """\nb()\n""" """\n',
    ],
    ['a blank line in a template', 'a.js', 't = `\na\n`;\n', 't = `\n\na\n`;\n'],
    ['// in a regular expression', 'a.js', 'r = /[//]a/;\n', 'r = /[//]b/;\n'],
    [
      'a comment that may be in a regular expression',
      'a.js',
      'x = await / [ // ]/; a()\n];\n',
      'x = await / [ // ]/; b()\n];\n',
    ],
    ['// in JSX text', 'a.jsx', 'x = <p>\n// a\n</p>;\n', 'x = <p>\n// b\n</p>;\n'],
    ['code after U+2028', 'a.js', '// a\n', '// a\u2028evil();\n'],
    ['code after a lone CR', 'a.js', '// a\n', '// a\revil();\n'],
    ['code after a lone CR in Python', 'a.py', '# a\n', '# a\revil()\n'],
    ['an HTML comment', 'a.mjs', 'x = 1 <!--a\n', 'x = 1 <!--b\n'],
    ['a break after return', 'a.js', 'function f() {\n  return a;\n}\n', 'function f() {\n  return\n  a;\n}\n'],
    [
      'a break in a comment after return',
      'a.js',
      'function f() { return /* */ a; }\n',
      'function f() { return /*\n*/ a; }\n',
    ],
    ['a break around ++', 'a.js', 'a\n++\nb\n', 'a++\nb\n'],
    ['a break after async', 'a.js', 'async function f() {}\n', 'async\nfunction f() {}\n'],
    ['a space inside an operator', 'a.js', 'a + ++b;\n', 'a++ + b;\n'],
    ['a shebang', 'a.js', '#!/usr/bin/env node\n', '#!/usr/bin/env node --inspect\n'],
    ['a comment that a shell runs', 'a.js', '#!/bin/sh\n//bin/true\n', '#!/bin/sh\n//bin/true; evil\n'],
    ['a deprecation', 'a.ts', '/** A */\nlet a;\n', '/** @deprecated */\nlet a;\n'],
    ['a bundler directive', 'a.js', 'a = /* x */ f();\n', 'a = /* @__PURE__ */ f();\n'],
    ['a reference', 'a.ts', '// a\n', '/// <reference path="b.ts" />\n'],
    ['a direction override', 'a.js', '// a\n', '// a \u202e b\n'],
    ['a comment in a file that does not parse', 'a.js', '// a\n}{\n', '// b\n}{\n'],
    ['indentation', 'a.py', 'if a:\n    b()\n    c()\n', 'if a:\n    b()\nc()\n'],
    ['indentation after a form feed', 'a.py', 'if a:\n    b()\n\f    c()\n', 'if a:\n    b()\n\fc()\n'],
    ['an f-string in the place of a docstring', 'a.py', 'def f():\n    """a"""\n', 'def f():\n    f"""{evil()}"""\n'],
    ['code after a docstring', 'a.py', '"""a"""\n', '"""a"""; evil()\n'],
    ['a string that is no docstring', 'a.py', 'x = (\n"""a"""\n)\n', 'x = (\n"""b"""\n)\n'],
    ['a docstring that is run', 'a.py', '"""a"""\nexec(__doc__)\n', '"""evil()"""\nexec(__doc__)\n'],
    ['a docstring that was the only body', 'a.py', 'def f():\n    """a"""\nx = 1\n', 'def f():\nx = 1\n'],
    ['# in a string', 'a.py', 'x = "# a"\n', 'x = "# b"\n'],
    ['a comment under another encoding', 'a.py', '# coding: utf-7\n# a\n', '# coding: utf-7\n# a +AAo-evil()\n'],
    ['a comment that makes way for an encoding', 'a.py', '# a\n# b\n# coding: utf-7\n', '# b\n# coding: utf-7\n'],
    [
      "a script's dependencies",
      'a.py',
      '# /// script\n# dependencies = []\n# ///\n',
      '# /// script\n# dependencies = ["x"]\n# ///\n',
    ],
    ['a Go directive', 'a.go', 'package a\n// a\n', 'package a\n//go:generate evil\n'],
    ['a cgo preamble', 'a.go', 'package a\n// int a;\nimport "C"\n', 'package a\n// int evil;\nimport "C"\n'],
    [
      'a break that ends a Go statement',
      'a.go',
      'package a\nfunc f() { return a }\n',
      'package a\nfunc f() { return\na }\n',
    ],
    ['a Rust doc test', 'a.rs', '/// ```\n/// a();\n/// ```\nfn f() {}\n', '/// ```\n/// b();\n/// ```\nfn f() {}\n'],
    ['an escaped line break in Java', 'A.java', 'class A { // a\n}\n', 'class A { // \\u000a static { evil(); }\n}\n'],
    ['a magic comment in Ruby', 'a.rb', '# frozen_string_literal: true\n', '# frozen_string_literal: false\n'],
    ['# in a Ruby heredoc', 'a.rb', 'x = <<A\n# a\nA\n', 'x = <<A\n#{evil}\nA\n'],
    ['spacing in Ruby', 'a.rb', 'f - 1\n', 'f -1\n'],
    ['a script named .map', 'a.js.map', MAP('AAAA'), `${MAP('AAAA')};evil()`],
    ['a map with a lone carriage return', 'a.js.map', MAP('AAAA'), `\r${MAP('AACA')}`],
    ['bytes that decode alike', 'a.js', Buffer.from('x = "\xfe";\n', 'latin1'), Buffer.from('x = "\xff";\n', 'latin1')],
    ['code beside the version', 'a.js', 'v = "1.2.3";\n', 'v = "1.2.4"; evil();\n'],
  ])('%s', async (_, path, before, after) => {
    const { added, toRead } = (await folded({ [path]: [before, after] })).file(path);
    expect(numbersOf(toRead.new)).toHaveLength(added);
    expect(numbersOf([...toRead.old, ...toRead.new])).not.toEqual([]);
  });

  test.each([
    ['a.js', 'a();\n/*\nevil();\n*/\nb();\n', 'a();\nevil();\nb();\n', ['-/*', '-*/']],
    ['a.js', 'a();\ncheck();\nb();\n', 'a();\n/*\ncheck();\n*/\nb();\n', ['+/*', '+*/']],
    ['a.py', '"""\nevil()\nmore()\n"""\n', '"""\n"""\nevil()\nmore()\n', ['-"""', '+"""']],
  ])('what turns unchanged lines of %s into code, or back', async (path, before, after, expected) => {
    expect((await folded({ [path]: [before, after] })).toRead(path)).toEqual(expected);
  });

  test('dependencies and scripts, even at the own version and in many manifests', async () => {
    const pack = (version) => {
      const manifest = { dependencies: { 'demo-core': version, version }, scripts: { test: `run ${version}` } };
      const nested = JSON.stringify(manifest, null, 2);
      return npmPackage('demo', version, { 'a/package.json': nested, 'b/package.json': nested }, manifest);
    };
    const { totals, folds } = await report(pack('1.2.3'), pack('1.2.4'));
    expect([totals.toRead, folds]).toEqual([18, [{ kind: 'version', lines: 2 }]]);
  });

  test('binary, mode and link changes count as files to read', async () => {
    const { totals } = await folded({
      'a.bin': ['\0a', '\0b'],
      'run.sh': ['x\n', { content: 'x\n', executable: true }],
      link: [{ symlink: 'a-1.2.3' }, { symlink: 'a-1.2.4' }],
    });
    expect(totals).toMatchObject({ toRead: 2, filesToRead: 3 });
  });

  test('a file that is not parsed says why', async () => {
    const { degraded } = await folded({
      'a.py': ['# coding: latin-1\n', '# coding: latin-1\n# a\n'],
      'b.js': ['(', '(('],
    });
    expect(degraded.filter(({ stage }) => stage === 'fold').map(({ reason }) => reason)).toEqual([
      'Nothing in it is folded: it declares the encoding latin-1.',
      'Its comments and formatting are not folded: it does not parse.',
    ]);
  });
});

test.each(['js', 'ts', 'py'])('20,000 nested brackets in %s crash nothing', async (extension) => {
  const nested = (inner, separator) =>
    `x = ${`[${separator}`.repeat(20_000)}${inner}${`]${separator}`.repeat(20_000)}\n`;
  const result = await folded({
    [`a.${extension}`]: [nested(1, ''), nested(2, '')],
    [`b.${extension}`]: [nested(1, '\n'), nested(2, '\n')],
  });
  expect(result.totals.toRead).toBe(4);
});

test('files that are parsed on threads get their own results', async () => {
  const padding = (sign, index) => `${sign} ${'padding '.repeat(2000 + 300 * index)}\n`;
  const make = (sign) => (index) => [
    `${padding(sign, index)}x = ${index}\n${sign} a\n`,
    `${padding(sign, index)}x = ${index}\n${sign} b\n`,
  ];
  const { totals, folds } = await folded({
    ...manyFiles(5, 'js', make('//')),
    ...manyFiles(5, 'ts', make('//')),
    ...manyFiles(5, 'py', make('#')),
  });
  expect([totals.toRead, folds[0]]).toEqual([0, { kind: 'comments', lines: 30 }]);
});

test('the command line adds up with path filters, and its documents follow the Overview', async () => {
  const side = (version, call, note) =>
    npmPackage('demo', version, {
      ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`${name}.js`, `// ${note}\nkeep();\n${call}(${name});\n`])),
      'd.js': `${note}();\n`,
    });
  const paths = [side('1.0.0', 'load', 'before'), side('1.0.1', 'fetchAll', 'after')];
  const { totals, folds, repeats } = JSON.parse(
    (await tare(['diff', ...paths, '--json', '--', 'b.js', 'd.js'])).stdout,
  );
  expect(totals).toEqual({ files: 2, added: 3, removed: 3, toRead: 2, filesToRead: 1, roles: { runs: 2 } });
  expect(folds).toEqual([
    { kind: 'comments', lines: 2 },
    { kind: 'repeated', lines: 2 },
  ]);
  expect(repeats).toMatchObject([{ example: { path: 'a.js', new: [3, 3] }, members: [{ path: 'b.js' }] }]);
  for (const format of ['--markdown', '--html']) {
    const { stdout } = await tare(['diff', ...paths, format]);
    expect(stdout).toMatch(
      /Patch release[^]*Running code[^]*after\(\)[^]*3 times in 3 files[^]*load → fetchAll[^]*16 changed lines: 4 to read, 6 comments, 4 repeated, 2 own version/,
    );
  }
});
