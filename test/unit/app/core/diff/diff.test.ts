import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { diffLines } from '../../../../../app/core/diff/line-diff';
import { splitLines } from '../../../../../app/core/diff/lines';
import { diffStrings } from '../../../../../app/core/diff/sequence';
import { wordChanges } from '../../../../../app/core/diff/words';
import { fileLabel } from '../../../../../app/model/wording';
import { npmPackage, tgz, wheel, zip } from '../../../../fixtures/archives';
import { patch, report } from '../../../../fixtures/engine';
import { gitApply, gitDiff, treeOf } from '../../../../fixtures/git';
import { folderOf, saved } from '../../../../fixtures/scratch';

const replay = (before, after, changes) =>
  changes
    .toReversed()
    .reduce(
      (items, c) => items.toSpliced(c.oldStart, c.oldEnd - c.oldStart, ...after.slice(c.newStart, c.newEnd)),
      before,
    );
const cost = (changes) => changes.reduce((sum, c) => sum + c.oldEnd - c.oldStart + c.newEnd - c.newStart, 0);
const numbered = (count, word = 'line') => Array.from({ length: count }, (_, i) => `${word} number ${i}\n`).join('');

function longestCommon(a, b) {
  let row = Array(b.length + 1).fill(0);
  for (const item of a) {
    const next = [0];
    b.forEach((other, j) => next.push(item === other ? row[j] + 1 : Math.max(row[j + 1], next[j])));
    row = next;
  }
  return row.at(-1);
}

describe('line diff', () => {
  const lines = fc.array(fc.constantFrom('a\n', 'b\n', '\n', '  c\n', '}\n', 'a\r\n'), { maxLength: 40, size: 'max' });

  test('is right and minimal', () => {
    const property = fc.property(lines, lines, (a, b) => {
      const { changes } = diffLines(splitLines(Buffer.from(a.join(''))), splitLines(Buffer.from(b.join(''))));
      expect(replay(a, b, changes)).toEqual(b);
      expect(cost(changes)).toBe(a.length + b.length - 2 * longestCommon(a, b));
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });

  test('is right and minimal where one side is much the longer', () => {
    const [short, long] = [60, 400].map((maxLength) => fc.array(fc.nat(12).map(String), { maxLength, size: 'max' }));
    const property = fc.property(short, long, fc.boolean(), (few, many, grows) => {
      const [a, b] = grows ? [few, many] : [many, few];
      const changes = diffStrings(a, b);
      expect(replay(a, b, changes)).toEqual(b);
      expect(cost(changes)).toBe(a.length + b.length - 2 * longestCommon(a, b));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('past its cost bound it is still right, and says that it is coarse', async () => {
    const [a, b] = [1, 2].map((seed) =>
      fc.sample(fc.noBias(fc.nat(400)), { seed, numRuns: 12_000 }).map((n) => `${n}\n`),
    );
    expect(replay(a, b, diffStrings(a, b))).toEqual(b);
    const { degraded, checks } = await report(folderOf({ f: a.join('') }), folderOf({ f: b.join('') }));
    expect(degraded).toMatchObject([{ path: 'f', stage: 'diff' }]);
    expect(checks[0]).toMatchObject({ name: 'diff', status: 'done', reason: expect.stringContaining('exact search') });
  });

  test('a diff past the cost bound that only adds is minimal, and is not called coarse', async () => {
    const text = (filler) => Array.from({ length: 3000 }, (_, at) => `line ${at}\n${filler}`).join('');
    const { degraded, totals } = await report(folderOf({ f: text('a\n') }), folderOf({ f: text('a\na\na\na\n') }));
    expect([degraded, totals.added, totals.removed]).toEqual([[], 9000, 0]);
  });

  test('places and labels hunks as git does', async () => {
    const method = (name) => `    @property\n    def ${name}(self):\n        """Doc."""\n        return 1\n\n`;
    const text = (...names) => `class ${'É'.repeat(60)}:\n${names.map(method).join('')}def end():\n    pass\n`;
    const all = ['a', 'b', 'c', 'd', 'e', 'f', 'g'];
    const hunks = (output) => output.slice(output.indexOf('@@'));
    for (const names of [
      all.toSpliced(3, 0, 'x'),
      all.toSpliced(1, 1).toSpliced(5, 0, 'y'),
      [...all, 'z'],
      all.slice(1),
    ]) {
      const [before, after] = [folderOf({ f: text(...all) }), folderOf({ f: text(...names) })];
      expect(hunks((await patch(before, after)).toString())).toBe(hunks(gitDiff(join(before, 'f'), join(after, 'f'))));
    }
  });

  test('marks the words that changed', () => {
    const change = { oldStart: 0, oldEnd: 1, newStart: 0, newEnd: 1 };
    expect(wordChanges(['call(one, 2)'], ['call(three, 2)'], change)).toEqual([
      {
        old: [
          [0, 5],
          [0, 8],
        ],
        new: [
          [0, 5],
          [0, 10],
        ],
      },
    ]);
  });
});

describe('pairing', () => {
  const labels = async (before, after) =>
    (await report(before, after)).files.map((file) => `${fileLabel(file)} +${file.added} -${file.removed}`);

  test('a versioned folder is one rename for each file', async () => {
    expect(await labels(wheel('demo', '1.0a1'), wheel('demo', '1.1'))).toEqual([
      '{demo-1.0a1.dist-info → demo-1.1.dist-info}/METADATA +1 -1',
      '{demo-1.0a1.dist-info → demo-1.1.dist-info}/RECORD +3 -3',
      '{demo-1.0a1.dist-info → demo-1.1.dist-info}/WHEEL +0 -0',
    ]);
  });

  test('a hashed name pairs by name where that is unique, and else by content', async () => {
    const before = {
      'app.3f9a0c1d.js': 'one\n',
      'dep-Bm2ujbhY.js': numbered(9, 'x'),
      'dep-C6pp_iVS.js': numbered(9, 'y'),
    };
    const after = {
      'app.77e0b1aa.js': 'two\n',
      'dep-AA1bcdeF.js': numbered(10, 'y'),
      'dep-ZZ9yxwvU.js': numbered(10, 'x'),
    };
    expect(await labels(npmPackage('a', '1.0.0', before), npmPackage('a', '1.0.0', after))).toEqual([
      'app.3f9a0c1d.js → app.77e0b1aa.js +1 -1',
      'dep-C6pp_iVS.js → dep-AA1bcdeF.js +1 -0',
      'dep-Bm2ujbhY.js → dep-ZZ9yxwvU.js +1 -0',
    ]);
  });

  test('unlike files are no rename', async () => {
    expect(await labels(folderOf({ a: numbered(9, 'x') }), folderOf({ b: numbered(9, 'y') }))).toEqual([
      'a +0 -9',
      'b +9 -0',
    ]);
  });

  test.each([
    ['a/b/f', 'a/f', 'a/{b → }/f'],
    ['f', 'lib/f', 'f → lib/f'],
    ['a/x.js', 'a/y.js', 'a/{x.js → y.js}'],
  ])('%s to %s reads %s', (oldPath, newPath, label) => expect(fileLabel({ oldPath, newPath })).toBe(label));
});

test('git apply turns the old tree into the new one, byte for byte', async () => {
  const name = fc.constantFrom('a', 'b c', 'é.txt', 'q"t', 'tab\there', 'd/a', 'd/e/f', 'a/x', 'v-1.0/m', 'v-1.1/m');
  const line = fc.constantFrom(
    'one\n',
    'two\r\n',
    '\n',
    'class A:\n',
    '-- x\n',
    '\\ y\n',
    '\ufeffbom\n',
    'cr\rx',
    numbered(8),
  );
  const content = fc.oneof(
    { weight: 4, arbitrary: fc.array(line).map((parts) => parts.join('')) },
    { weight: 1, arbitrary: fc.uint8Array({ maxLength: 200, size: 'max' }) },
  );
  const value = fc.oneof(
    { weight: 6, arbitrary: fc.record({ content, executable: fc.boolean() }) },
    { weight: 1, arbitrary: fc.record({ symlink: fc.constantFrom('t', 'u') }) },
  );
  const tree = fc
    .dictionary(name, value)
    .map(({ a, ...rest }) => ({ keep: 'keep', ...rest, ...(a && !rest['a/x'] ? { a } : {}) }));
  const pack = fc.constantFrom(
    folderOf,
    (files) => saved('a', zip(files)),
    (files) => saved('a', tgz(files, 'root/')),
  );
  const property = fc.asyncProperty(tree, tree, pack, async (before, after, packed) => {
    const folder = folderOf(before);
    gitApply(folder, await patch(packed(before), packed(after)));
    expect(treeOf(folder)).toEqual(treeOf(folderOf(after)));
  });
  await fc.assert(property, { seed: 2, numRuns: 300 });
});

test('lines of any length end at their line feeds', () => {
  const lengths = fc.array(fc.oneof(fc.nat(8), fc.integer({ min: 248, max: 264 }), fc.nat(2000)), { maxLength: 8 });
  const ends = fc.property(lengths, (each) => {
    const text = each.map((length) => 'x'.repeat(length)).join('\n');
    const { starts, count } = splitLines(Buffer.from(text));
    const lines = Array.from({ length: count }, (_, at) => text.slice(starts[at], starts[at + 1]));
    expect(lines).toEqual(text.split(/(?<=\n)/).filter(Boolean));
  });
  fc.assert(ends, { seed: 1, numRuns: 300 });
});
