import { expect, test } from 'vitest';
import { parseFor } from '../../../../../app/languages/javascript/parse';
import { walk } from '../../../../../app/languages/javascript/walk';

function allNodesIn(value, found = new Set()) {
  if (typeof value !== 'object' || value === null) return found;
  if (value.type) found.add(value);
  for (const inner of Object.values(value)) allNodesIn(inner, found);
  return found;
}

const PLAIN = `
  var a, b = c.d[e](f, ...g) || -h + (this.i = j ? k : l?.m?.(n));
  function o({ p, [q]: r = s }, [, t]) { if (u) return; else if (v) { return { w, x() {}, y: z }; } }
  class A extends B { static c = new D(e); }
  switch (a++, [b, , c]) { case d: e = function f(g) {}; default: h = (i) => j; }
  k = ${'l + '.repeat(1000)} m;`;

test.each([
  ['meriyah', 'javascript', false, `${PLAIN} <a b={c}>{d}</a>;`],
  ['Babel, with Flow', 'javascript', true, `${PLAIN} // @flow\n const x: T<U> = f<V>((y: W));`],
  ['Babel', 'typescript', true, `${PLAIN} let x!: T; f<U, V>(y as W); class C { m(@inject(z) a?: X) {} }`],
] as const)('the walk meets every node that %s makes, once', async (_, dialect, typed, text) => {
  const { program } = await parseFor('module', text, dialect, typed);
  const met = [];
  walk(program, null, (node) => void met.push(node));
  const all = allNodesIn(program);
  expect([...all].filter((node) => !met.includes(node))).toEqual([]);
  expect(met.filter((node) => node.type !== 'Identifier')).toHaveLength(
    [...all].filter((node) => node.type !== 'Identifier').length,
  );
});
