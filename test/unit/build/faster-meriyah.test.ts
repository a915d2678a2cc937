import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { compileFunction } from 'node:vm';
import { parse } from 'meriyah';
import { expect, test } from 'vitest';
import { fasterMeriyah } from '../../../build/faster-meriyah';

const sourceOf = (name) => readFileSync(createRequire(import.meta.url).resolve(name), 'utf8');
const faster = compileFunction(`${fasterMeriyah(sourceOf('meriyah')).replace(/^export .*/m, '')}; return parse`)();

const SAMPLE = `import { a, 'b' as c } from 'd'; export { a, c as 'e' }; export * as f from 'g';
  class H extends I { static #j = \`k\${l}\\r\n\`; get m() { return super.n?.[o] ?? /p/u; } } // q\r
  for await (const { r, s = 1n } of [...t]) (async (u, { v }) => <w x="y">{z}</w>)(), ({ r } = 0x1f); /* é */ 𝒜`;

function outcome(parser, text, ranges) {
  try {
    return parser(text, { sourceType: 'module', jsx: true, next: true, webcompat: true, ranges });
  } catch (error) {
    return [error.name, error.description ?? error.message, error.start, error.end];
  }
}

test.each([[{ start: true, end: true }], [true]])('the built parser agrees with the library (ranges: %j)', (ranges) => {
  const cutOff = Array.from({ length: SAMPLE.length }, (_, length) => SAMPLE.slice(0, length));
  for (const text of cutOff) expect(outcome(faster, text, ranges)).toEqual(outcome(parse, text, ranges));
  for (const text of [SAMPLE, sourceOf('yauzl')]) {
    expect(outcome(parse, text, ranges).type).toBe('Program');
    expect(outcome(faster, text, ranges)).toEqual(outcome(parse, text, ranges));
  }
});

test('lists, keywords, templates and errors come out as from the library', () => {
  const texts = [
    'f(); f(a); f(a, ...b); f(a, b, c, d, e); var g, h = [, 1, , 2, 3], i; j = (k, l, m, n); { o; p; q; r; }',
    'function s(a, b, c, d) { "use strict"; a; b; c; } ({ t(a, b, c, d = 1) {} });',
    'instanceof_; iNstanceof; inxtanceof; a instanceof b; $f; iF; dO; if (_f) do; while (whxle);',
    '`a$b$${c}$ \\` \r\n d\re\u2028f\n${`g\\u{41}h`}é𝒜`; i`j\\unot ${k} l`',
    'function eval() { "use strict"; }',
    'function u(static) { "use strict"; }',
    'async (a = await b) => c; <a>{/* d */}</a>; @e class F {}',
  ];
  const ranges = { start: true, end: true };
  for (const text of texts)
    for (let length = 0; length <= text.length; length++)
      expect(outcome(faster, text.slice(0, length), ranges)).toEqual(outcome(parse, text.slice(0, length), ranges));
  expect(() => faster('a +\n* b', { ranges })).toThrow("Unexpected token: '*', at character 5");
});

test('the build stops when a change finds nothing to change', () => {
  expect(() => fasterMeriyah(sourceOf('meriyah').replaceAll('structuredClone', 'clone'))).toThrow('withPlainClones');
});
