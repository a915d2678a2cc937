import { expect, test } from 'vitest';
import { folded } from '../../../../fixtures/folds';

const calls = (name, count) => Array.from({ length: count }, (_, at) => `${name}(${at},b);`).join('');
const [LONG, OTHER] = [calls('run', 600), calls('stop', 700)];
const KEPT = 'keep(1);\nkeep(2);\nkeep(3);\n';

test.each([
  ['its spacing changes', 'formatting', `${LONG}\n`, `${LONG.replaceAll(',', ', ')}\n`],
  ['it is broken into lines', 'formatting', `${LONG}\n`, LONG.replaceAll(';', ';\n')],
  ['its comment changes', 'comments', `${LONG} // a\n`, `${LONG} // bb\n`],
  ["the package's version changes in it", 'version', `${LONG}v("1.2.3");\n`, `${LONG}v("1.2.4");\n`],
])('a minified line folds when %s, also beside one that gains code', async (_, kind, before, after) => {
  const result = await folded({ 'a.js': [`${before}${KEPT}${OTHER}\n`, `${after}${KEPT}${OTHER}evil();\n`] });
  expect(Object.keys(result.file('a.js').folded)).toEqual([kind]);
  expect(result.toRead('a.js')).toEqual([`-${OTHER}`, `+${OTHER}evil();`]);
});

test('a minified line is to read when its code changes and its length does not', async () => {
  const edited = LONG.replace('run(300', 'nur(300');
  expect((await folded({ 'a.js': [`${LONG}\n`, `${edited}\n`] })).toRead('a.js')).toEqual([`-${LONG}`, `+${edited}`]);
});

test('two minified lines without a twin are not taken for one that moved', async () => {
  const result = await folded({ 'a.js': [`${LONG}\n${KEPT}`, `${KEPT}${OTHER}\n`] });
  expect(result.file('a.js')).toMatchObject({ moved: { old: [], new: [] }, toRead: { old: [[1, 1]], new: [[4, 4]] } });
});
