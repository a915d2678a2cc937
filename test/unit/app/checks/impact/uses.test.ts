import { describe, expect, test } from 'vitest';
import { npmPackage, wheel } from '../../../../fixtures/archives';
import { crate, gem, goModule, jar } from '../../../../fixtures/ecosystems';
import { effectsByPlace, impactOf, markedEffects } from '../../../../fixtures/projects';

/** Every marked line has its effect, and no other line has a break. */
async function disagreements(pair, files) {
  const found = effectsByPlace(await impactOf(pair, files));
  const marked = markedEffects(files);
  return Object.keys({ ...found, ...marked }).flatMap((place) => {
    const isRight = marked[place] ? found[place] === marked[place] : found[place] !== 'breaks';
    return isRight ? [] : `${place}: ${found[place]}, not ${marked[place]}`;
  });
}

describe('untyped JavaScript', () => {
  const pair = () => [
    npmPackage('p', '1.0.0', {
      'index.js': `exports.gone = function () {};
        exports.kept = function () { return 1; };
        exports.edited = function () { return 1; };
        function Client() {}
        Client.prototype.send = function () {};
        Client.prototype.close = function () {};
        exports.Client = Client;`,
      'extra.js': 'module.exports = function () {};',
    }),
    npmPackage('p', '2.0.0', {
      'index.js': `exports.kept = function () { return 1; };
        exports.edited = function () { return 2; };
        class Client { close() {} }
        exports.Client = Client;`,
    }),
  ];

  test.each(
    Object.entries({
      'require, with aliases': {
        'a.js': `const p = require('p');
          const { gone: other, kept } = p; // => breaks
          other(); // => breaks
          kept(); // => none
          p.edited(); // => changed
          require('p/extra')(); // => breaks`,
      },
      'a namespace, and a name that shadows it': {
        'a.mjs': `import * as all from 'p';
          all.gone(); // => breaks
          function f(all) { all.gone(); }`,
      },
      'a package whose name only starts the same': { 'a.js': `require('p-other').gone(); require('./p').gone();` },
      're-exports through the project': {
        'lib/inner.ts': `export * from 'p';`,
        'lib/index.ts': `export * as api from './inner';`,
        'a.ts': `import { api } from './lib';
          api.gone(); // => breaks
          api.kept(); // => none`,
      },
      'an index that is imported without its name, and an alias': {
        'tsconfig.json': '{ "compilerOptions": { "paths": { "@app/*": ["./src/*"] } } }',
        'src/lib/index.ts': `export * as api from 'p';`,
        'src/lib/a.ts': `import { api } from '.';\napi.gone(); // => breaks`,
        'src/lib/deep/b.ts': `import { api } from "../";\napi.gone(); // => breaks`,
        'src/c.ts': `import { api } from '@app/lib';\napi.gone(); // => breaks`,
      },
      "the project's own `imports`, and a bundler's alias": {
        'package.json': '{ "imports": { "#api": "./web/deep/relay.js" } }',
        'web/deep/relay.js': `export * as api from 'p';`,
        'a.js': `import { api } from '#api';\napi.gone(); // => breaks`,
        'b.js': `import { api } from '~/deep/relay';\napi.gone(); // => breaks`,
      },
      'instances and subclasses': {
        'a.js': `const { Client } = require('p');
          const client = new Client();
          client.send(); // => breaks
          Client(); // => breaks
          class Mine extends Client {
            go() { this.send(); } // => breaks
          }
          class Whole extends Client { send() {} }
          new Whole().send();`,
      },
      'code that is ready for the loss': {
        'a.js': `try {
            require('p/extra'); // => may-break
          } catch {}`,
      },
    }),
  )('%s', async (_, files) => expect(await disagreements(pair(), files)).toEqual([]));
});

test('a module that is no longer a function, and one that require can no longer load', async () => {
  const before = npmPackage('p', '1.0.0', { 'index.js': 'module.exports = function () {};' });
  const named = npmPackage('p', '2.0.0', { 'index.js': 'module.exports = { make() {} };' });
  const manifest = { exports: { import: './index.mjs' } };
  const importOnly = npmPackage('p', '2.0.0', { 'index.mjs': 'export default function () {}' }, manifest);
  expect(await disagreements([before, named], { 'a.js': `const p = require('p');\np(); // => breaks` })).toEqual([]);
  const files = { 'a.js': `require('p')(); // => breaks`, 'b.mjs': `import p from 'p';\np();` };
  expect(await disagreements([before, importOnly], files)).toEqual([]);
});

test('TypeScript: arguments, options and types', async () => {
  const typed = (version, text) => npmPackage('p', version, { 'index.d.ts': text });
  const pair = [
    typed(
      '1.0.0',
      `export interface Options { a?: 1; b?: 1 }
      export interface Old {}
      export function load(path: string, options?: Options, extra?: 1): void;
      export function tired(): void;`,
    ),
    typed(
      '2.0.0',
      `export interface Options { a?: 1 }
      export function load(path: string, options?: Options): void;
      /** @deprecated */
      export function tired(): void;`,
    ),
  ];
  const client = `import { load, tired } from 'p';
    import type { Old } from 'p'; // => breaks
    load('x'); // => none
    load('x', { a: 1 }); // => none
    load('x', { b: 1 }); // => breaks
    load('x', {}, 1); // => breaks
    tired(); // => deprecated`;
  expect(await disagreements(pair, { 'a.ts': client })).toEqual([]);
});

describe('Python', () => {
  const pair = () => [
    wheel('demo-kit', '1.0', {
      'kit/__init__.py': `from .core import Base, gone, load\n`,
      'kit/core.py': `def gone(): pass
def load(path, mode=None, strict=False): pass
class Base:
    def run(self): pass
    def stop(self): pass
`,
      'kit/old.py': 'X = 1\n',
    }),
    wheel('demo-kit', '2.0', {
      'kit/__init__.py': `from .core import Base, load\n`,
      'kit/core.py': `def load(path, *, mode=None): pass
class Base:
    def run(self): pass
`,
    }),
  ];

  test.each(
    Object.entries({
      'the import name comes from the wheel': {
        'a.py': `import kit as k
import kit.old # => breaks
from kit.core import gone as g # => breaks
k.gone() # => breaks
import demo_kit
demo_kit.gone()`,
      },
      'only a call that passes a removed parameter breaks': {
        'a.py': `from kit import load
load("x")
load("x", mode="r")
load("x", "r") # => breaks
load("x", strict=True) # => breaks
load("x", **more) # => may-break`,
      },
      're-exports through the project': {
        'app/__init__.py': '',
        'app/compat.py': 'from kit import load as read\n',
        'app/main.py': `from .compat import read
from app import compat
read("x", strict=True) # => breaks
compat.read("x", "r") # => breaks`,
      },
      'each way to import a module that passes it on': {
        'src/app/__init__.py': '',
        'src/app/lib/__init__.py': '',
        'src/app/lib/compat.py': 'from kit import load\n',
        'src/app/a.py': 'from .lib import (\n  compat,\n)\ncompat.load("x", "r") # => breaks',
        'src/app/lib/b.py': 'from . import compat\ncompat.load("x", "r") # => breaks',
        'src/app/lib/deep/c.py': 'from ..compat import load\nload("x", "r") # => breaks',
        'tests/d.py': 'import os, app.lib.compat as c\nc.load("x", "r") # => breaks',
        'tests/f.py': '\ufeffif True: from app.lib.compat \\\r\n  import load\nload("x", "r") # => breaks',
        'tests/e.py': 'from other.compat import load\nload("x", "r")',
      },
      'subclasses and annotations': {
        'a.py': `import kit
class Mine(kit.Base):
    def go(self):
        self.run()
        self.stop() # => breaks
def f(base: kit.Base):
    base.stop() # => breaks`,
      },
      'a guarded import, a comment and a string': {
        'a.py': `try:
    from kit import gone # => may-break
except ImportError:
    pass
# import kit.old
text = "import kit.old"`,
      },
    }),
  )('%s', async (_, files) => expect(await disagreements(pair(), files)).toEqual([]));
});

test('Go, Rust and Java go by imports and qualified names', async () => {
  const go = [
    goModule('v1.0.0', { 'a.go': 'package demo\nfunc Gone() {}\nfunc Kept() {}\n' }),
    goModule('v1.1.0', { 'a.go': 'package demo\nfunc Kept() {}\n' }),
  ];
  const goClient = `package main
    import d "code.example/Team/demo"
    func main() {
      d.Gone() // => breaks
      d.Kept() // => none
    }`;
  expect(await disagreements(go, { 'main.go': goClient })).toEqual([]);

  const rust = [
    crate('1.0.0', { 'src/lib.rs': 'pub mod a { pub fn gone() {} pub fn kept() {} }\n' }),
    crate('2.0.0', { 'src/lib.rs': 'pub mod a { pub fn kept() {} }\n' }),
  ];
  const rustClient = `use demo::a::{self as b};
    fn main() {
      b::gone(); // => breaks
      demo::a::kept(); // => none
    }`;
  expect(await disagreements(rust, { 'src/main.rs': rustClient })).toEqual([]);

  const kept = { 'org/demo/Kept.java': 'package org.demo; public class Kept {}' };
  const java = [
    jar('1.0', { ...kept, 'org/demo/Gone.java': 'package org.demo; public class Gone {}' }),
    jar('2.0', kept),
  ];
  const javaClient = `import org.demo.Gone; // => breaks
    class Main { org.demo.Kept kept; } // => none`;
  expect(await disagreements(java, { 'Main.java': javaClient })).toEqual([]);
});

test('a language whose uses are not found says so', async () => {
  const pair = [gem('1.0.0', { 'lib/a.rb': 'A = 1\n' }), gem('2.0.0', { 'lib/a.rb': 'B = 1\n' })];
  expect(await impactOf(pair, { 'a.rb': 'A\n' })).toMatchObject({ searched: false, uses: [] });
});

test('a class that is now only a type still serves an annotation', async () => {
  const pair = [
    npmPackage('p', '1.0.0', { 'index.js': 'exports.A = class {};', 'index.d.ts': 'export class A { a: 1 }' }),
    npmPackage('p', '2.0.0', { 'index.js': 'exports.b = 1;', 'index.d.ts': 'export interface A { a: 1 }' }),
  ];
  const files = {
    'a.ts': `import { A } from 'p';\nlet a: A;`,
    'b.ts': `import { A } from 'p';\nnew A(); // => breaks`,
  };
  expect(await disagreements(pair, files)).toEqual([]);
});

test('a value that becomes a function harms only those who do not call it', async () => {
  const pair = ['make = factory()\n', 'def make(): pass\n'].map((text, at) =>
    wheel('p', `${at + 1}.0`, { 'p.py': text }),
  );
  const { uses } = await impactOf(pair, { 'a.py': 'import p\np.make()\nprint(p.make)\n' });
  expect(uses.filter(({ effect }) => effect === 'may-break').map(({ line }) => line)).toEqual([3]);
});
