import { describe, expect, test } from 'vitest';
import { insightsOf } from '../../../../../app/checks/insights';
import { npmPackage, wheel } from '../../../../fixtures/archives';
import { comparing } from '../../../../fixtures/engine';

const listed = async (before, after) => {
  const { api } = await comparing(before, after, insightsOf);
  return api.map(({ change, breaking, symbol }) => `${change}${breaking ? '!' : ''} ${symbol}`).toSorted();
};
const filesOf = (files, name) => (typeof files === 'string' ? { [name]: files } : files);
const npm = (version, files, name) => {
  const { manifest, ...rest } = filesOf(files, name);
  return npmPackage('p', version, rest, manifest);
};

describe('TypeScript', () => {
  test.each([
    [
      'exports',
      'export function a(): void; export const b: 1;',
      'export const b: 2; export class C {}',
      ['added p.C', 'removed! p.a', 'retyped p.b'],
    ],
    [
      'parameters',
      'export function f(a?: 1, b?: 2, c?: 3): void;',
      'export function f(a: 1, renamed?: 2): void;',
      ['removed! p.f(c)', 'required! p.f(a)'],
    ],
    [
      'a new parameter',
      'export function f(a: 1): void;',
      'export function f(a?: 1, b?: 2): 1;',
      ['added p.f(b)', 'optional p.f(a)', 'retyped p.f'],
    ],
    [
      'overloads',
      'export function f(a?: 1): void; export function f(): 2;',
      'export function f(a: 1): void; export function f(): 2;',
      ['required p.f(a)'],
    ],
    [
      'layout and comments',
      "export type T = 'a'|Array<{ b: 1; }>;",
      '/** Doc. */\nexport type T =\n  | "a" // one\n  | Array<{\n b: 1 }>;',
      [],
    ],
    [
      'a deprecation',
      'export class A { m(): void }',
      'export class A {\n/** @deprecated */\nm(): void; private x; }',
      ['deprecated p.A.m'],
    ],
    [
      'one edit, two meanings',
      'export interface In { a: 1; b?: 1 } export interface Out { a: 1; b?: 1 } export function f(x: In): Out;',
      'export interface In { a?: 1; b: 1 } export interface Out { a?: 1; b: 1 } export function f(x: In): Out;',
      ['optional p.In.a', 'optional! p.Out.a', 'required p.Out.b', 'required! p.In.b'],
    ],
    [
      'a member that moved to a base',
      'export class A { m(): void }',
      'declare class B { m(): void } export class A extends B {} export {};',
      [],
    ],
    [
      'a base from elsewhere',
      "import { E } from 'e'; export class A extends E { m(): void }",
      "import { E } from 'e'; export class A extends E {}",
      ['changed p.A.m'],
    ],
    [
      'a symbol that moved',
      { 'index.d.ts': "export * from './a';", 'a.d.ts': 'export const x: 1;' },
      { 'index.d.ts': "export { y as x } from './b/index.js';", 'b/index.d.ts': 'export const y: 1;' },
      [],
    ],
    [
      'a file that no entry reaches',
      { 'index.d.ts': 'export {};', 'a.d.ts': 'export const x: 1;' },
      { 'index.d.ts': 'export {};' },
      [],
    ],
    ['a star from another package', 'export const x: 1;', "export * from 'other';", ['changed p.x']],
    [
      'a cycle',
      ...['export const x: 1;', ''].map((rest) => ({
        'index.d.ts': "export * from './a'; export * as self from './index';",
        'a.d.ts': `export * from './index'; ${rest}`,
      })),
      ['removed! p.x'],
    ],
    [
      'export =',
      ...['const v: 1;', ''].map((rest) => `declare function f(): void; declare namespace f { ${rest} } export = f;`),
      ['removed! p.v'],
    ],
    [
      'references and ambient modules',
      ...['?', ''].map((mark) => ({
        'index.d.ts': '/// <reference path="a.d.ts" />',
        'a.d.ts': `declare module "m" {\n  interface W { write(chunk${mark}: 1): void }\n  global { var g${mark ? '' : '2'}: 1; }\n}`,
      })),
      ['added global.g2', 'removed! global.g', 'required! m.W.write(chunk)'],
    ],
    [
      'subpaths',
      {
        manifest: { exports: { '.': { types: './t.d.ts' }, './x/*': './lib/*.js' } },
        't.d.ts': 'export const a: 1;',
        'lib/one.js': '',
        'lib/two.js': '',
      },
      {
        manifest: { exports: { '.': { import: { types: './u.d.mts' } }, './x/*': './lib/*.js' } },
        'u.d.mts': 'export const a: 1;',
        'lib/one.js': '',
      },
      ['removed! p/x/two'],
    ],
    ['deep nesting', 'export const a: 1;', `export const a: ${'['.repeat(1000)}${']'.repeat(1000)};`, ['retyped p.a']],
  ])('%s', async (_, before, after, expected) => {
    expect(await listed(npm('1.0.0', before, 'index.d.ts'), npm('1.1.0', after, 'index.d.ts'))).toEqual(expected);
  });
});

describe('JavaScript', () => {
  test.each([
    [
      'modules',
      'export function a() {} export const { b } = x; export default 1;',
      'export const b = 1, c = 2;',
      ['added p.c', 'removed! p.a', 'removed! p.default'],
    ],
    [
      'CommonJS',
      'exports.a = 1; module.exports.b = 2;',
      'module.exports = { b, c() {} };',
      ['added p.c', 'removed! p.a'],
    ],
    [
      'methods',
      'export class A { m() {} n() {} }',
      'export class A { constructor() { this.n = f; } }',
      ['added p.A.constructor', 'changed p.A.n', 'removed! p.A.m'],
    ],
    [
      'compiled re-exports',
      'exports.a = 1;',
      { 'index.js': "__exportStar(require('./a'), exports);", 'a.js': "Object.defineProperty(exports, 'a', {});" },
      [],
    ],
    ['exports made at run time', 'exports.a = 1;', 'for (const k of keys) exports[k] = 1;', ['changed p.a']],
  ])('%s', async (_, before, after, expected) => {
    expect(await listed(npm('1.0.0', before, 'index.js'), npm('1.1.0', after, 'index.js'))).toEqual(expected);
  });
});

describe('Python', () => {
  test.each([
    [
      'names',
      'import os\ndef a(): ...\nclass B: ...\n_c = 1\n',
      'class B: ...\nd = 1\n',
      ['added p.d', 'removed! p.a'],
    ],
    [
      'parameters',
      'def f(a, b=1, *, c, d=1): ...',
      'def f(a, b, *, c=2, e): ...',
      ['optional p.f(c)', 'removed! p.f(d)', 'required! p.f(b)', 'required! p.f(e)'],
    ],
    [
      'order and kind',
      'def f(a, b, c=1): ...',
      'def f(b, a, *, c=1): ...',
      ['changed! p.f(a)', 'changed! p.f(b)', 'changed! p.f(c)'],
    ],
    ['a catch-all', 'def f(a, /, *, b=1): ...', 'def f(x, /, **rest): ...', ['added p.f(**rest)', 'removed p.f(b)']],
    [
      'members',
      'class A:\n    x = 1\n    def __init__(self):\n        self.y = 1\n    def m(self): ...\n',
      'class A:\n    @property\n    def y(self): ...\n',
      ['removed! p.A.m', 'removed! p.A.x'],
    ],
    ['inheritance', 'class A:\n    def m(self): ...\n', 'class _B:\n    def m(self): ...\nclass A(_B): ...\n', []],
    [
      'a standard base',
      'class A(dict):\n    def get(self): ...\n    def own(self): ...\n',
      'class A(dict): ...\n',
      ['changed p.A.get', 'removed! p.A.own'],
    ],
    ['__all__', '__all__ = ["a", "b"]\na = b = c = 1\n', '__all__ = ["a"]\na = b = 1\n', ['changed p.b']],
    ['a move', 'def f(a): ...\n', { 'p/__init__.py': 'from ._impl import *\n', 'p/_impl.py': 'def f(a): ...\n' }, []],
    [
      'a change behind a re-export',
      ...['a', ''].map((name) => ({
        'p/__init__.py': 'from ._impl import f\n',
        'p/_impl.py': `def f(${name}): ...\n`,
      })),
      ['removed! p.f(a)'],
    ],
    [
      'modules',
      { 'p/__init__.py': '', 'p/a.py': 'x = 1', 'p/b.py': 'y = 1' },
      { 'p/__init__.py': '', 'p/b.abi3.so': '\0' },
      ['changed p.b.y', 'removed! p.a'],
    ],
    [
      'stubs',
      ...['int', 'str'].map((type) => ({ 'p/__init__.pyi': `def f(a: ${type}) -> None: ...\n` })),
      ['retyped p.f(a)'],
    ],
    [
      '__getattr__',
      'a = b = 1\n',
      'def __getattr__(name):\n    if name == "a":\n        return 1\n    raise AttributeError(name)\n',
      ['changed p.a', 'removed! p.b'],
    ],
    [
      'deprecations',
      'def f(): ...\ndef g(): ...\ndef h(x): ...\n',
      '@deprecated("x")\ndef f(): ...\ndef g():\n    warnings.warn("x", DeprecationWarning)\ndef h(x):\n    if x:\n        warn("x", DeprecationWarning)\n',
      ['deprecated p.f', 'deprecated p.g'],
    ],
  ])('%s', async (_, before, after, expected) => {
    expect(
      await listed(
        wheel('p', '1.0', filesOf(before, 'p/__init__.py')),
        wheel('p', '1.1', filesOf(after, 'p/__init__.py')),
      ),
    ).toEqual(expected);
  });
});

test('a change points at its line, also from a thread, and a minor release that breaks is called out', async () => {
  const side = (version, member) =>
    npm(
      version,
      `/**\n * ${'prose '.repeat(100_000)}\n */\nexport class A {\n  /**\n   */\n  ${member}\n}\n`,
      'index.d.ts',
    );
  const { api, apiNotes } = await comparing(side('1.0.0', 'm(): void;'), side('1.1.0', ''), insightsOf);
  expect(api).toMatchObject([{ symbol: 'p.A.m', side: 'old', path: 'index.d.ts', line: 7 }]);
  expect(apiNotes[0]).toBe('This minor release has 1 breaking change.');
});
