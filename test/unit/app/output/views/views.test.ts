import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readFilesOf } from '../../../../../app/checks/read-files';
import { unpackView } from '../../../../../app/model/file-view';
import { MAX_NESTING } from '../../../../../app/model/limits';
import { visible } from '../../../../../app/model/wording';
import { hitsIn } from '../../../../../app/jobs/window/search/hits';
import { selectedLines } from '../../../../../app/output/views/excerpt';
import { fileViewOf } from '../../../../../app/output/views/file-view';
import { differingRow } from '../../../../../app/output/views/hex';
import { compareInnerArchive } from '../../../../../app/output/views/inner-archive';
import { packedViewOf } from '../../../../../app/output/views/packed-view';
import { reformat } from '../../../../../app/output/views/reformat';
import { tgz, zip } from '../../../../fixtures/archives';
import { comparing } from '../../../../fixtures/engine';
import { minified, program, sourceMap, utf16 } from '../../../../fixtures/odd-files';
import { folderOf } from '../../../../fixtures/scratch';

const BEST = { as: 'best', ignoreWhitespace: false };
const NO_VERSIONS = { old: null, new: null };

const withPair = (name, before, after, use) =>
  comparing(folderOf({ [name]: before }), folderOf({ [name]: after }), ({ pairs }) => use(pairs[0]));

/** A view, with its changed lines as `-old` and `+new`. */
function viewOf(name, before, after, options = {}) {
  return withPair(name, before, after, (pair) => {
    const view = fileViewOf(pair, { ...BEST, ...options });
    const lines = (side, sign, change) =>
      view.text[side]
        .split('\n')
        .slice(change[`${side}Start`], change[`${side}End`])
        .map((line) => sign + line.trim());
    const diff = view.changes?.flatMap((change) => [...lines('old', '-', change), ...lines('new', '+', change)]);
    return { ...view, diff, said: view.statements.join(' ') };
  });
}

describe('reformatting', () => {
  test('loses no character, and knows where each line of the text starts', () => {
    const parts = fc.constantFrom(...'{}[]();,"\'`/\\\n *', '${', '//', '/*', '*/', 'a', 'else', '😀', 'x'.repeat(50));
    fc.assert(
      fc.property(
        fc.array(parts, { maxLength: 80, size: 'max' }),
        fc.constantFrom('js', 'css', 'json'),
        (tokens, syntax) => {
          const text = tokens.join('');
          const { lines, lineStarts, depths } = reformat(text, syntax);
          expect(lineStarts.map((start, i) => lines.slice(start, lineStarts[i + 1]).join(''))).toEqual(
            text.split('\n'),
          );
          expect(Math.min(0, ...depths)).toBe(0);
        },
      ),
      { seed: 4, numRuns: 2000 },
    );
  });

  test('breaks nothing inside a string, a template, a pattern or the head of a loop', () => {
    expect(reformat('a=";{";b=/[;}]/;c=`;${d};`;for(;;){e();f()}', 'js').lines).toEqual([
      'a=";{";',
      'b=/[;}]/;',
      'c=`;${d};`;',
      'for(;;){',
      'e();',
      'f()',
      '}',
    ]);
  });

  const rules = (colour) =>
    Array.from({ length: 99 }, (_, i) => `.c${i}{margin:0;color:${i === 50 ? colour : 'red'}}`).join('');
  const data = (value) => JSON.stringify(Array.from({ length: 99 }, (_, id) => ({ id, on: id === 50 && value })));
  test.each([
    ['a.min.js', minified('x'), minified('y'), ['-var b=a+x;', '+var b=a+y;']],
    ['a.css', rules('red'), rules('blue'), ['-color:red', '+color:blue']],
    ['a.json', data(false), data(true), ['-{"id":50,"on":false},', '+{"id":50,"on":true},']],
    ['wrapped.js', `${minified(1)};`, `try{${minified(1)};}finally{}`, ['+try{', '+}finally{}']],
  ])('shows one edit to %s as that edit', async (name, before, after, diff) => {
    expect(await viewOf(name, before, after)).toMatchObject({ rendition: 'reformatted', diff });
  });

  test('leaves ordinary source alone, even with an inline map, and the raw lines on request', async () => {
    const source = (n) => `run(${n});\n//# sourceMappingURL=data:application/json;base64,${'A'.repeat(5000)}\n`;
    expect((await viewOf('a.js', source(1), source(2))).rendition).toBeNull();
    expect((await viewOf('a.js', 'a();\n', `a('${'x'.repeat(5000)}');\n`)).rendition).toBeNull();
    expect((await viewOf('a.js', minified(1), minified(2), { as: 'raw' })).text.new).toBe(`${minified(2)}\n`);
  });

  test('shows a file past its limit as it is, and says why', async () => {
    const view = await viewOf('a.js', '', `a('${'x'.repeat(33 * 2 ** 20)}')`);
    expect([view.rendition, view.said]).toEqual([null, expect.stringContaining('larger than 32 MB')]);
  });

  test('gives the same view on its own thread', async () => {
    await withPair('a.js', minified('x', 9000), minified('y', 9000), async (pair) => {
      expect(unpackView(await packedViewOf(pair, BEST))).toEqual(fileViewOf(pair, BEST));
    });
  });
});

test('a source map is compared by its sources, and a broken one as it is', async () => {
  expect((await viewOf('a.js.map', sourceMap('a\nb\n'), sourceMap('a\nc\n', 'AACA'))).diff).toEqual(['-b', '+c']);
  expect((await viewOf('a.js.map', sourceMap('a'), sourceMap('a', 'run("code")'))).diff[1]).toContain('run(');
  expect((await viewOf('a.js.map', sourceMap('a'), '{"version"')).rendition).toBeNull();
});

test('UTF-16 of either order reads as text', async () => {
  const view = await viewOf('a.txt', utf16('é\r\nb\r\n'), utf16('é\r\nc\r\n').swap16());
  expect(view).toMatchObject({ diff: ['-b', '+c'], said: 'It was UTF-16LE and is now UTF-16BE text.' });
});

test.each([
  ['a.js', minified(1), minified(1).replaceAll(';', ';\n'), 'best'],
  ['a.js.map', sourceMap('a'), sourceMap('a', 'AACA'), 'best'],
  ['a.txt', 'text\n', utf16('text\n'), 'best'],
  ['tool', program('go1.23.5', 1), program('go1.23.5', 2), 'strings'],
])('%s says so when its view finds no difference but the bytes differ', async (name, before, after, as) => {
  expect(await viewOf(name, before, after, { as })).toMatchObject({
    diff: [],
    said: expect.stringContaining('but the bytes differ'),
  });
});

test('ignoring whitespace keeps the other changes, and says what it hides', async () => {
  const view = await viewOf('a.py', 'a = 1\nb\nc\n', '  a=1\nB\n\tc\n', { ignoreWhitespace: true });
  expect(view).toMatchObject({ diff: ['-b', '+B'], said: 'Whitespace is ignored, which hides 4 changed lines.' });
});

test('invisible characters are spelt out, and an emoji is not', async () => {
  expect(visible('a\u202e\u3164\u{e0100}\ufe0f ❤️')).toBe('a<U+202E><U+3164><U+E0100><U+FE0F> ❤️');
  expect((await viewOf('a.js', 'a\n', '\ta ❤️\nb\u2066\n')).said).toContain('on 1 added line,');
});

test('the hex view visits the start of every run of differing rows, in both directions', async () => {
  const before = Buffer.concat([Buffer.alloc(1), randomBytes(16 * 20_000 - 1)]);
  const after = Buffer.concat([before, Buffer.from('tail')]);
  for (const row of [0, 1, 4095, 4096, 4098, 8193, 12_288]) after[row * 16 + 5] ^= 1;
  const starts = [0, 4095, 4098, 8193, 12_288, 20_000];
  await withPair('a.bin', before, after, async (pair) => {
    const walk = async (from, step) => {
      const row = await differingRow(pair, from, step);
      return row === null ? [] : [row, ...(await walk(row, step))];
    };
    expect(await walk(-1, 1)).toEqual(starts);
    expect(await walk(30_000, -1)).toEqual(starts.toReversed());
  });
});

describe('an archive inside a package', () => {
  test('is compared file by file', async () => {
    await withPair('a.tgz', tgz({ a: '1', b: 'same' }), tgz({ a: '2', b: 'same', '../c': '' }), async (pair) => {
      const { pairs, warnings } = await compareInnerArchive(pair, NO_VERSIONS);
      expect(pairs.map(({ path, status }) => `${status} ${path}`)).toEqual([
        'added a.tgz/../c',
        'changed a.tgz/a',
        'unchanged a.tgz/b',
      ]);
      expect(warnings).toEqual([expect.stringMatching(/^New: \.\.\/c: /)]);
    });
  });

  test('opens only down to the limit, and names the cause when it is damaged', async () => {
    const nested = (depth, text) => (depth === 0 ? text : zip({ 'a.zip': nested(depth - 1, text) }));
    const descend = async (pair) => descend((await compareInnerArchive(pair, NO_VERSIONS)).pairs[0]);
    await expect(withPair('a.zip', nested(9, '1'), nested(9, '2'), descend)).rejects.toThrow(
      `limit of ${MAX_NESTING} archives`,
    );
    await expect(withPair('a.zip', nested(1, '1'), nested(1, '2').subarray(0, 40), descend)).rejects.toThrow(
      'a.zip: it is a truncated zip',
    );
  });
});

test('a search finds each line once, on its own side', async () => {
  await withPair('a.txt', 'key kept\nkey gone\n', 'key kept\nother\nkey new\n', (pair) => {
    const found = (everything) => hitsIn(pair, 0, /key/, everything).map(({ side, line }) => `${side} ${line}`);
    expect(found(false)).toEqual(['old 2', 'new 3']);
    expect(found(true)).toEqual(['new 1', 'old 2', 'new 3']);
  });
  await withPair('a.txt', utf16('a\n'), utf16('a\nkey\n'), (pair) =>
    expect(hitsIn(pair, 0, /key/, false)).toHaveLength(1),
  );
});

test("a zero-width no-break space that starts a line stays in the Overview's lines", async () => {
  const lines = await comparing(
    folderOf({ 'a.txt': '\ufeffone\ntwo\n' }),
    folderOf({ 'a.txt': '\ufeffone\n\ufefftwo\r' }),
    async (comparison) => selectedLines((await readFilesOf(comparison))[0], 'all'),
  );
  expect(lines.map(({ sign, text }) => sign + text)).toEqual([' one', '-two', '+\ufefftwo␍']);
});
