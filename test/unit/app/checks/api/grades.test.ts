import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { apiOf } from '../../../../../app/checks/api';
import { npmPackage, wheel } from '../../../../fixtures/archives';
import { crate, gem, goModule, jar } from '../../../../fixtures/ecosystems';
import { comparing, report } from '../../../../fixtures/engine';
import { compileJava } from '../../../../fixtures/java-classes';
import { folderOf } from '../../../../fixtures/scratch';

/** The symbols that break, and with a question mark those that may. */
async function graded(before, after) {
  const { api } = await comparing(before, after, apiOf);
  const marks = api.flatMap(({ symbol, grade }) => (grade === 'none' ? [] : symbol + (grade === 'breaks' ? '' : '?')));
  return [...new Set(marks)].toSorted();
}

describe('untyped JavaScript', () => {
  const es5 = (members) => `var A = (function () { function A() {} ${members} return A; })();\nexports.A = A;`;
  const instance = (members) => `class A { ${members} }\nmodule.exports = new A();`;
  test.each([
    ['a module that was a function', 'module.exports = function () {};', 'module.exports = { a() {} };', ['p']],
    ['a class for ES5', es5('A.prototype.a = function () {};'), es5(''), ['p.A.a']],
    ['one that becomes a real class', es5(''), 'exports.A = class {};', ['p.A']],
    ['an instance', instance('a() {} b() {}'), instance('b() {}'), ['p.a']],
  ])('%s', async (_, before, after, expected) => {
    const sides = [before, after].map((text, at) => npmPackage('p', `${at + 1}.0.0`, { 'index.js': text }));
    expect(await graded(...sides)).toEqual(expected);
  });

  test('a compiled namespace', async () => {
    const index = `exports.z = __importStar(require('./all'));`;
    const side = (version, all) =>
      npmPackage('p', version, { 'index.js': index, 'all.js': all }, { exports: './index.js' });
    expect(await graded(side('1.0.0', 'exports.a = 1;'), side('2.0.0', 'exports.b = 1;'))).toEqual(['p.z.a']);
  });

  test("Babel's export *", async () => {
    const index = `var _all = require('./all');
      Object.keys(_all).forEach(function (key) { Object.defineProperty(exports, key, { get: () => _all[key] }); });`;
    const before = npmPackage('p', '1.0.0', { 'index.js': 'exports.a = 1; exports.b = 1;' });
    const after = npmPackage('p', '2.0.0', { 'index.js': index, 'all.js': 'exports.b = 1;' });
    expect(await graded(before, after)).toEqual(['p.a']);
  });

  test('exports that leave out require, and a raised minimum of Node', async () => {
    const before = npmPackage('p', '1.0.0', { 'index.js': 'exports.a = 1;' }, { engines: { node: '>=14' } });
    const manifest = { engines: { node: '>=18' }, exports: { import: './index.mjs' } };
    const after = npmPackage('p', '2.0.0', { 'index.mjs': 'export const a = 1;' }, manifest);
    expect(await graded(before, after)).toEqual(expect.arrayContaining(['Node', 'p']));
  });
});

describe('Python', () => {
  const data = (options, fields) =>
    `from dataclasses import dataclass\n@dataclass(${options})\nclass A:\n    a: int\n${fields}`;
  test.each([
    ['a required field', data('', '    b: int\n'), true],
    ['kw_only', data('kw_only=True', ''), true],
    ['init=False', data('init=False', ''), true],
    ['a field with a default', data('', '    b: int = 0\n'), false],
  ])('a dataclass with %s', async (_, after, breaks) => {
    const sides = [data('', ''), after].map((text, at) => wheel('p', `${at + 1}.0`, { 'p/__init__.py': text }));
    expect((await graded(...sides)).some((symbol) => /^p\.A.*[^?]$/.test(symbol))).toBe(breaks);
  });

  test('a lazily imported subpackage, and a raised minimum', async () => {
    const front = `import typing\nif typing.TYPE_CHECKING:\n    import p.sub as __sub\n    sub = __sub\nelse:\n    sub = lazy_import('p.sub')\n`;
    const side = (version, text, python) =>
      wheel(
        'p',
        version,
        { 'p/__init__.py': front, 'p/sub/__init__.py': text },
        { headers: `Requires-Python: >=${python}\n` },
      );
    expect(await graded(side('1.0', 'class A: pass\n', '3.8'), side('2.0', 'X = 1\n', '3.9'))).toEqual([
      'Python',
      'p.sub.A',
    ]);
  });
});

test.each([
  ['exported names alone', 'func A() {}\nfunc b() {}', 'func C() {}', ['A']],
  [
    'type parameters that are only renamed',
    'func A[T any](a T) T { return a }\ntype S[K comparable] struct{ F K }\nfunc (s S[K]) M(k K) {}',
    'func A[E any](a E) E { return a }\ntype S[Q comparable] struct{ F Q }\nfunc (s S[R]) M(k R) {}',
    [],
  ],
  ['a parameter that is only renamed', 'func A(a, b int) {}', 'func A(x int, y int) {}', []],
  ['a method that needs a pointer', 'type T int\nfunc (T) M() {}', 'type T int\nfunc (*T) M() {}', ['T.M']],
  [
    'a method that is now promoted',
    'type T struct{}\nfunc (T) M() {}',
    'type b struct{}\nfunc (b) M() {}\ntype T struct{ b }',
    [],
  ],
  ['a field whose alias changes', 'type a = int\ntype T struct{ F a }', 'type a = uint\ntype T struct{ F a }', ['T.F']],
  [
    'a promoted field that goes',
    'type b struct{ F int }\ntype T struct{ b }',
    'type b struct{}\ntype T struct{ b }',
    ['T.F'],
  ],
  ['an interface that grows', 'type I interface{ A() }', 'type I interface{ A(); B() }', ['I.B']],
  ['one that others cannot implement', 'type I interface{ a() }', 'type I interface{ a(); B() }', []],
  [
    'the type of a literal',
    'import "errors"\nvar E = errors.New("")\nvar N = 1',
    'type e struct{}\nvar E = &e{}\nvar N int',
    ['E'],
  ],
])('Go: %s', async (_, before, after, expected) => {
  const sides = [before, after].map((text, at) =>
    goModule(`v1.${at}.0`, { 'a.go': `package demo\n${text}\n`, 'internal/x/a.go': `package x\nfunc F${at}() {}\n` }),
  );
  expect(await graded(...sides)).toEqual(expected.map((name) => `code.example/Team/demo.${name}`));
});

test.each([
  ['an item that moves behind pub use', 'pub fn a() {}', 'mod m { pub fn a() {} } pub use m::a;', []],
  ['one that turns private', 'pub fn a() {}', 'pub(crate) fn a() {}', ['demo::a']],
  ['one that was hidden', '#[doc(hidden)] pub fn a() {}', 'fn b() {}', []],
  ['a new variant', 'pub enum E { A }', 'pub enum E { A, B }', ['demo::E::B']],
  ['the same, when not exhaustive', '#[non_exhaustive] pub enum E { A }', '#[non_exhaustive] pub enum E { A, B }', []],
  ['a module for the documentation alone', '#[cfg(feature = "unstable-doc")] pub mod _tutorial {}', 'fn b() {}', []],
  ['a new where clause', 'pub fn a<T>(t: T) {}', 'pub fn a<T>(t: T) where T: Send {}', ['demo::a?']],
  [
    'a bound that moves, and a renamed parameter',
    'pub fn a<T: Send>(t: T) {}',
    'pub fn a<U>(t: U) where U: Send {}',
    [],
  ],
  [
    'a new bound of an impl',
    'pub struct S<T>(pub T); impl<T> S<T> { pub fn a(t: T) {} }',
    'pub struct S<U>(pub U); impl<V: Clone> S<V> { pub fn a(t: V) {} }',
    ['demo::S::a?'],
  ],
  ['an enum that becomes an alias', 'pub enum E { A }', 'pub enum F { A } pub type E = F;', ['demo::E']],
  ['a feature gate', 'pub fn a() {}', '#[cfg(feature = "x")] pub fn a() {}', ['demo::a']],
])('Rust: %s', async (_, before, after, expected) => {
  const sides = [before, after].map((text, at) =>
    crate(`${at + 1}.0.0`, { 'src/lib.rs': text }, '[features]\nx = []\n'),
  );
  expect(await graded(...sides)).toEqual(expected);
});

test('Java gives the same rows from source and from class files', async () => {
  const sources = [
    { A: 'class A { public int size() { return 0; } public void gone() {} void own() {} }', I: 'interface I {}' },
    { A: 'class A { public long size() { return 0; } }', I: 'interface I { void a(); default void b() {} }' },
  ].map((classes) =>
    Object.fromEntries(Object.entries(classes).map(([name, text]) => [`d/${name}.java`, `package d; public ${text}`])),
  );
  const compiled = sources
    .map(compileJava)
    .map((folder) =>
      Object.fromEntries(
        readdirSync(join(folder, 'd')).map((name) => [`d/${name}`, readFileSync(join(folder, 'd', name))]),
      ),
    );
  for (const [before, after] of [sources, compiled])
    expect(await graded(jar('1.0', before), jar('2.0', after))).toEqual(['d.A.gone()', 'd.A.size()', 'd.I.a()']);
});

test('a renamed type parameter is no change in TypeScript, but two that swap places are', async () => {
  const side = (version, [a, b], [x, y] = [a, b]) =>
    npmPackage('p', version, {
      'index.d.ts': `export function f<${a}, ${b}>(a: ${x}): ${y};
        export interface I<${a}> { a: ${a}[]; m<${b}>(a: ${a}): ${b} }
        export type U<${a}> = ${a} | null;`,
    });
  expect((await comparing(side('1.0.0', 'TU'), side('2.0.0', 'AB'), apiOf)).api).toEqual([]);
  expect(await graded(side('1.0.0', 'TU'), side('2.0.0', 'UT', 'TU'))).toEqual(['p.f(a)?', 'p.f?']);
});

test('a renamed type parameter is no change in Java', async () => {
  const side = (version, [a, b]) =>
    jar(version, {
      'd/A.java': `package d; public class A<${a}> { public ${a} a; public <${b}> java.util.List<${b}> m(${a} a) { return null; } }`,
    });
  expect(await graded(side('1.0', 'TU'), side('2.0', 'XY'))).toEqual([]);
});

test('a name that calls itself internal comes last, and the note names the types that may be elsewhere', async () => {
  const before = npmPackage('@s/p', '1.0.0', { 'index.js': 'exports.__SECRET_INTERNALS = 1; exports.a = 1;' });
  const { api, apiNotes } = await comparing(
    before,
    npmPackage('@s/p', '2.0.0', { 'index.js': 'exports.b = 1;' }),
    apiOf,
  );
  expect(api.map(({ grade, symbol }) => `${grade} ${symbol}`).slice(0, 2)).toEqual([
    'breaks @s/p.a',
    'may-break @s/p.__SECRET_INTERNALS',
  ]);
  expect(apiNotes.join()).toContain('@types/s__p');
});

test('Ruby says that its API is not compared', async () => {
  const result = await comparing(
    gem('1.0.0', { 'lib/a.rb': 'A = 1\n' }),
    gem('2.0.0', { 'lib/a.rb': 'B = 1\n' }),
    apiOf,
  );
  expect(result).toMatchObject({ apiCompared: false, apiNotes: [expect.stringContaining('Ruby gem is not compared')] });
});

test('declarations of their own for require are compared too, and a change in both is one row', async () => {
  const exports = { import: './index.mjs', require: './index.cjs' };
  const types = (names) => names.map((name) => `export type ${name} = 1;\n`).join('');
  const side = (version, forImport, forRequire) => {
    const files = {
      'index.mjs': '',
      'index.cjs': '',
      'index.d.mts': "export * from './all.mjs';",
      'index.d.cts': "export * from './all.cjs';",
      'all.d.mts': types(forImport),
      'all.d.cts': types(forRequire),
    };
    return npmPackage('p', version, files, { exports });
  };
  const [before, after] = [side('1.0.0', ['A', 'B', 'C'], ['A', 'B', 'C']), side('2.0.0', ['B', 'C'], ['C'])];
  expect((await comparing(before, after, apiOf)).api).toMatchObject([
    { symbol: 'p.A', grade: 'breaks', detail: null, path: 'all.d.mts' },
    { symbol: 'p.B', grade: 'breaks', detail: 'only for require', path: 'all.d.cts' },
  ]);
});

describe("Rust's include!", () => {
  const side = (version, files) =>
    folderOf({
      'Cargo.toml': `[package]\nname = "c"\nversion = "${version}"\n`,
      'src/lib.rs': 'include!("all/mod.rs");\n',
      'src/all/mod.rs': 'pub mod inner;\ninclude!(r"mod.rs");\n',
      ...files,
    });

  test('the items and the modules of an included file are compared', async () => {
    const before = side('1.0.0', { 'src/all/inner.rs': 'pub fn gone() {}\npub fn kept() {}\n' });
    expect(await graded(before, side('2.0.0', { 'src/all/inner.rs': 'pub fn kept() {}\n' }))).toEqual([
      'c::inner::gone',
    ]);
  });

  test('one that is past the budget leaves the check partial', async () => {
    const padding = `// ${'x'.repeat(196)}\n`.repeat(110_000);
    const sides = ['a', 'b'].map((name, at) =>
      side(`1.${at}.0`, { 'src/all/inner.rs': `pub fn ${name}() {}\n${padding}` }),
    );
    const { checks } = await report(...sides);
    expect(checks).toContainEqual({
      name: 'api',
      status: 'partial',
      reason: expect.stringMatching(/inner\.rs.*40 MB/),
    });
  }, 60_000);
});
