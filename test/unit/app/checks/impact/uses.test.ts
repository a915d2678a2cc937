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

test('what an untyped function builds and returns has the members that are mixed into it', async () => {
  const version = (number, ofApp, ofRequest, router) =>
    npmPackage('p', number, {
      'index.js': `var proto = require('./app');
        exports = module.exports = function create() {
          var app = function () { return 1; };
          mixin(app, proto, false);
          return app;
        };
        exports.request = require('./request');
        exports.plain = function () { return { ${ofApp.map((name) => `${name}() {}`)} }; };
        exports.dressed = function () { var it = { ${ofApp.map((name) => `${name}() {}`)} }; dress(it); return it; };
        exports.Router = ${router};`,
      'app.js': `var app = module.exports = {};\n${ofApp.map((name) => `app.${name} = function () {};`).join('\n')}`,
      'request.js': `var req = module.exports = {};\n${ofRequest.map((name) => `req.${name} = function () {};`)}`,
    });
  const pair = [
    version('1.0.0', ['del', 'param'], ['param'], 'function () { return { param() {} }; }'),
    version('2.0.0', ['param'], [], `require('router')`),
  ];
  const client = `const p = require('p');
    const app = p();
    app.del(); // => breaks
    app.param(); // => none
    app.use((req) => req.param()); // => may-break
    const router = p.Router();
    router.param(); // => none
    p.plain().del(); // => breaks
    p.dressed().del(); // => may-break`;
  expect(await disagreements(pair, { 'a.js': client })).toEqual([]);
});

test('a type that changed is left to the checker', async () => {
  const pair = ['string', 'number'].map((type, at) =>
    npmPackage('p', `${at + 1}.0.0`, {
      'index.d.ts': `export function f(a: ${type}): ${type};\nexport const b: ${type};`,
    }),
  );
  const client = `import { f, b } from 'p';\nconst a = f(b); // => none`;
  expect(await disagreements(pair, { 'a.ts': client })).toEqual([]);
});

describe('a package under another name', () => {
  test('an npm alias counts where it is on the line that is compared', async () => {
    const pair = ['gone', 'other'].map((name, at) =>
      npmPackage('p', `${at + 1}.0.0`, { 'index.js': `exports.${name} = 1;` }),
    );
    const files = {
      'package.json': JSON.stringify({ dependencies: { one: 'npm:p@^1.0.0', three: 'npm:p@3', p: '^4' } }),
      'a.js': `require('one').gone; // => breaks\nrequire('three').gone;\nrequire('p').gone;`,
    };
    expect(await disagreements(pair, files)).toEqual([]);
  });

  test('a renamed crate', async () => {
    const pair = [crate('1.0.0', { 'src/lib.rs': 'pub fn gone() {}\n' }), crate('2.0.0', { 'src/lib.rs': '\n' })];
    const files = {
      'Cargo.toml': '[dependencies]\nmy-kit = { package = "demo", version = "1" }\n',
      'src/main.rs': 'fn main() {\n  my_kit::gone(); // => breaks\n}',
    };
    expect(await disagreements(pair, files)).toEqual([]);
  });

  test('a Go package that is named unlike its path', async () => {
    const pair = ['Gone', 'Other'].map((name, at) =>
      goModule(`v1.${at}.0`, { 'a.go': `// package demo\npackage tea\nfunc ${name}() {}\n` }),
    );
    const client = 'package main\nimport "code.example/Team/demo"\nvar a = tea.Gone // => breaks';
    expect(await disagreements(pair, { 'main.go': client })).toEqual([]);
  });
});

test('a package that adds to the types of another gets none of its uses', async () => {
  const pair = ['1.0.0', '2.0.0'].map((version) =>
    npmPackage('p', version, {
      'index.d.ts': `export {};\ndeclare module 'react' { interface A { v: '${version}' } }`,
    }),
  );
  expect((await impactOf(pair, { 'a.ts': `import { useState } from 'react';\nuseState();` })).uses).toEqual([]);
});

test("a stylesheet's imports are uses", async () => {
  const manifest = { exports: { '.': { style: './all.css' }, './*': './*' } };
  const pair = [
    npmPackage('p', '1.0.0', { 'all.css': 'a {}', 'old.css': '', 'scss/_grid.scss': '' }, manifest),
    npmPackage('p', '2.0.0', { 'all.css': 'b {}', 'scss/_grid.scss': '' }, manifest),
  ];
  const files = {
    'a.scss': `@import 'p'; // => changed
      @import url("~p/old.css"); // => breaks
      @use 'p/scss/grid'; // => none
      /* @import 'p/old.css'; */`,
  };
  expect(await disagreements(pair, files)).toEqual([]);
});

test('an export that Node refuses breaks the import, although its types are there', async () => {
  const pair = ['./index.js', 'index.js'].map((target, at) =>
    npmPackage(
      'p',
      `1.0.${at}`,
      { 'index.js': 'exports.a = 1;', 'index.d.ts': 'export const a: 1;' },
      { exports: { types: './index.d.ts', default: target } },
    ),
  );
  const { uses } = await impactOf(pair, {
    'a.ts': `import { a } from 'p';\nf(a);`,
    'b.ts': `import type { a } from 'p';`,
  });
  expect(uses.filter(({ byLoader }) => byLoader)).toMatchObject([{ path: 'a.ts', line: 1, effect: 'breaks' }]);
});

test('a raised minimum breaks a project that allows less, unless only its development needs the package', async () => {
  const pair = ['>=16', '>=20'].map((node, at) =>
    npmPackage('p', `1.${at}.0`, { 'index.js': '' }, { engines: { node } }),
  );
  const usesIn = async (node, key) =>
    (await impactOf(pair, { 'package.json': JSON.stringify({ engines: { node }, [key]: { p: '1' } }) })).uses;
  expect(await usesIn('>=18', 'dependencies')).toMatchObject([{ symbol: 'Node', effect: 'breaks', byLoader: true }]);
  expect(await usesIn('>=20', 'dependencies')).toEqual([]);
  expect(await usesIn('>=18', 'devDependencies')).toEqual([]);
});

test('a lost member is suspected in an untyped value, unless its package has only types', async () => {
  const effectWith = async (name) => {
    const pair = ['drain(): void;', ''].map((member, side) =>
      npmPackage(name, `${side + 1}.0.0`, {
        'index.d.ts': `export class Pipe { open(): void; ${member} }\nexport function make(): any;\n`,
      }),
    );
    return effectsByPlace(await impactOf(pair, { 'a.js': "const p = require('p');\np.make().drain();\n" }))['a.js:2'];
  };
  expect([await effectWith('p'), await effectWith('@types/p')]).toEqual(['may-break', 'none']);
});
