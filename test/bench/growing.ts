// Inputs that grow in one dimension. Each takes a size and returns the command line that reads it.
import { npmPackage, tgz, wheel } from '../fixtures/archives';
import { saved } from '../fixtures/scratch';

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const lines = (count, make) => `${times(count, make).join('\n')}\n`;
const files = (count, make) => Object.fromEntries(times(count, make));

/** `make(size, side)` gives the files of side 0 and of side 1. */
const diffOf =
  (make, pack = npmPackage) =>
  (size) => ['diff', ...[0, 1].map((side) => pack('demo', `1.0.${side}`, make(size, side))), '--json'];
const oneFile = (path, make, pack = npmPackage) => diffOf((size, side) => ({ [path]: make(size, side) }), pack);
const archiveWith = (manifest, text) => (name, version, contents) =>
  saved(`${name}-${version}.tar.gz`, tgz({ [manifest]: text(name, version), ...contents }, `${name}-${version}/`));
const crate = archiveWith('Cargo.toml', (name, version) => `[package]\nname = "${name}"\nversion = "${version}"\n`);
const goModule = archiveWith('go.mod', (name) => `module example.test/${name}\n`);

function lockfile(size, side) {
  const entry = (at) => [`node_modules/p${at}/node_modules/one`, { version: `${at}.0.${side}` }];
  const packages = { '': { name: 'app' }, ...files(size, entry) };
  return saved('package-lock.json', JSON.stringify({ lockfileVersion: 3, packages }));
}

/** By what grows: the larger size, and the input. */
export const GROWING = {
  'parts of a folder name': [260, diffOf((size, side) => ({ [`${'es2020-'.repeat(size)}x/a.js`]: `f(${side});\n` }))],
  'depth of folders': [250, diffOf((size, side) => ({ [`${'a/'.repeat(size)}a.js`]: `f(${side});\n` }))],
  'files behind `export *`': [
    2000,
    diffOf((size, side) => ({
      'index.d.ts': lines(size, (at) => `export * from './m${at}';`),
      ...files(size, (at) => [`m${at}.d.ts`, `export declare const a${at}: ${side};\n`]),
    })),
  ],
  'length of a chain of `export *`': [
    2000,
    diffOf((size, side) => ({
      'index.d.ts': `export * from './m0';\n`,
      ...files(size, (at) => [`m${at}.d.ts`, `export * from './m${at + 1}';\nexport declare const a${at}: ${side};\n`]),
    })),
  ],
  'subpaths in `exports`': [
    5000,
    diffOf(
      (size, side) => files(size, (at) => [`m${at}.js`, `exports.a = ${side};\n`]),
      (name, version, contents) =>
        npmPackage(name, version, contents, {
          exports: Object.fromEntries(Object.keys(contents).map((path) => [`./${path}`, `./${path}`])),
        }),
    ),
  ],
  'blank lines in a .d.ts': [
    100_000,
    oneFile('index.d.ts', (size, side) => `${'\n'.repeat(size)}export declare const a: ${side};\n`),
  ],
  'changed interfaces': [
    10_000,
    oneFile('index.d.ts', (size, side) => lines(size, (at) => `export interface I${at} { a${side ? '' : '?'}: 1 }`)),
  ],
  'members of one class': [
    20_000,
    oneFile(
      'index.js',
      (size, side) => `export class A {\n${lines(size, (at) => `  m${at}() { return ${at + side}; }`)}}\n`,
    ),
  ],
  'calls with a capability': [
    20_000,
    oneFile('index.js', (size, side) => lines(size, (at) => `fetch('https://h${at}-${side}.example.test');`)),
  ],
  'length of one line': [
    200_000,
    oneFile('index.js', (size, side) => times(size, (at) => `a(${at % 1000 ? at : side});`).join('')),
  ],
  'minified lines': [
    2000,
    oneFile('index.js', (size, side) => lines(size, (at) => `${'a(1);'.repeat(500 + side + (at % 7) * 9)}\nb(${at});`)),
  ],
  'spaces in one line': [1_000_000, oneFile('index.js', (size, side) => `a(${' '.repeat(size)}${side});\n`)],
  'moved functions': [
    10_000,
    oneFile('index.js', (size, side) =>
      lines(size, (at) => ((n) => `function f${n}() {\n  return ${n};\n}`)(side ? size - 1 - at : at)),
    ),
  ],
  'builds of one file': [
    2000,
    diffOf((size, side) => files(size, (at) => [`dist/es${at}/a.js`, `f(${side}, ${at});\n`])),
  ],
  'renamed files': [5000, diffOf((size, side) => files(size, (at) => [`d${side}/m${at}.js`, `f(${at});\n`]))],
  'Python modules behind `import *`': [
    2000,
    diffOf(
      (size, side) => ({
        'demo/__init__.py': lines(size, (at) => `from .m${at} import *`),
        ...files(size, (at) => [`demo/m${at}.py`, `def f${at}(a${side}): pass\n`]),
      }),
      wheel,
    ),
  ],
  'Python subclasses in a chain': [
    3000,
    oneFile(
      'demo/__init__.py',
      (size, side) =>
        `class C0: pass\n${lines(size, (at) => `class C${at + 1}(C${at}):\n    def m${at}(self, a${side}): pass`)}`,
      wheel,
    ),
  ],
  'interfaces in a chain': [
    3000,
    oneFile('index.d.ts', (size, side) =>
      lines(size, (at) => `export interface I${at} extends I${at + 1} { m${at}: ${side} }`),
    ),
  ],
  'Rust items': [
    10_000,
    oneFile('src/lib.rs', (size, side) => lines(size, (at) => `pub fn f${at}(a: [u8; ${side}]) {}`), crate),
  ],
  'Go functions': [
    10_000,
    oneFile('a.go', (size, side) => `package demo\n${lines(size, (at) => `func F${at}(a [${side}]int) {}`)}`, goModule),
  ],
  'releases in a changelog': [
    10_000,
    oneFile('CHANGELOG.md', (size, side) =>
      lines(size + side, (at) => `## 1.0.${size + side - at - 1}\n\n- Fix ${size + side - at}\n`),
    ),
  ],
  'locked versions of one package': [
    1000,
    (size) => ['upgrades', lockfile(size, 0), lockfile(size, 1), '--json', '--offline'],
  ],
};
