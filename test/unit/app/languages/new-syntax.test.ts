import { expect, test } from 'vitest';
import { report } from '../../../fixtures/engine';
import { folded } from '../../../fixtures/folds';
import { folderOf } from '../../../fixtures/scratch';

const inMethod = (code) => `class A { void f() { ${code} } }`;
const VALID = {
  'defer.mjs': 'import defer * as a from "node:fs";',
  'defer.ts': 'import defer * as a from "node:fs";\nexport const b: number = 1;',
  'assert.mjs': 'import a from "./a.json" assert { type: "json" };',
  'assert.ts': "export * from './a.json' assert { type: 'json' };",
  'module.d.ts': 'declare module Foo {}\ndeclare module A.B { const c: number; }',
  'new.go': 'package a\n\nvar a, b, c = new(42), new([]int), new(f(1))',
  'extern.rs': 'unsafe extern "C" { pub safe fn f(); safe static A: u8; pub unsafe static B: u8; }',
  'Records.java': inMethod(
    'switch (a) { case p.P(final int x, Q(var y)) when x > 0 -> {} case final String s -> {} case null, default -> {} }',
  ),
  'Instance.java': inMethod('if (a instanceof p.P<T>(int x)) g(x);'),
  'Unnamed.java': inMethod('switch (a) { case B _, C(_) -> {} }'),
  'Compact.java': 'import module java.base;\nvoid main() {}',
  'Early.java': 'class A extends B { A() { int a = 1; super(a); } A(int b) { g(); this(); } }',
};

test('a comment folds in a file with recent syntax, and nothing is degraded', async () => {
  const sides = Object.entries(VALID).map(([path, code]) => [
    path,
    ['Old', 'New'].map((word) => `${code}\n// ${word}.\n`),
  ]);
  const { files, degraded } = await folded({ ...Object.fromEntries(sides), 'a.json': ['{}', '{}'] });
  expect(degraded.filter(({ path }) => path !== null)).toEqual([]);
  expect(files.filter((file) => file.folded.comments === 2)).toHaveLength(sides.length);
});

const crate = (code) => folderOf({ 'Cargo.toml': '[package]\nname = "c"\nversion = "1.0.0"\n', 'src/lib.rs': code });
const removed = ({ api }) => api.filter(({ change }) => change === 'removed').map(({ symbol }) => symbol);

test('what recent syntax declares is part of the API', async () => {
  const block = (items) => crate(`unsafe extern "C" { pub safe fn a(); ${items} }\n`);
  expect(removed(await report(block('pub safe fn b();'), block('')))).toEqual([expect.stringMatching(/b$/)]);
  const space = (more) => `export declare module Foo { const a: 1; ${more} }\n`;
  expect(removed(await folded({ 'index.d.ts': [space('const b: 1;'), space('')] }))).toEqual([
    expect.stringMatching(/Foo\.b$/),
  ]);
});

test('syntax that the grammar lacks is named and cuts no check short, but a file that is cut off does', async () => {
  const ending = async (code) => {
    const { checks, degraded } = await report(crate('pub fn f() {}\n'), crate(code));
    return [checks.some(({ status }) => status === 'partial'), degraded.find(({ stage }) => stage === 'fold').reason];
  };
  expect(await ending('pub fn f() { let A { #[cfg(a)] b, .. } = c; }\n')).toEqual([
    false,
    expect.stringMatching(/Tare's grammar does not know/),
  ]);
  expect(await ending('pub fn f() { let\n')).toEqual([true, expect.stringMatching(/does not parse/)]);
});
